"""#/book: adding the user's own PDF, and reading it."""
