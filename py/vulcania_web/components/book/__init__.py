"""The user's own PDF, from any page. Public: `viewer`, and `text` for the search."""
