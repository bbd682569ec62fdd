"""The live table: hosting one, joining one, and who is there."""
