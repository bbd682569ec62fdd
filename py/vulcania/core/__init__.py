"""What everything else is made of: ids, refusals, stored records and Skills."""
