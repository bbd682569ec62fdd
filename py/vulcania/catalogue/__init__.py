"""Game content as data: its types, the book's entries, and packs laid over them.

Public: `catalogue.Catalogue` and `catalogue.BOOK`; a module for each kind of entry; `effects`, their `vocabulary` and
`in_force.InForce`; `bars`, `pack`, `editing`, `references` and `search`.
"""
