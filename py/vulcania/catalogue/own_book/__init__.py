"""A user's own PDF of the rulebook. Public: `paging` for its page numbers, `bar_reading` and `text_search`."""
