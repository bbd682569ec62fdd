"""What everything else is made of: ids, refusals, stored records and Skills.

Public: `stored.Stored` with `read` and `write`, `bounds.Between`, `replacing.replace`, `edits`, `refusal.Refusal`,
`names` and `skills`.
"""
