"""Game content as data: its types, the book's entries, and packs laid over them."""
