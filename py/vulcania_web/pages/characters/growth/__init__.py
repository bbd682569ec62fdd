"""Growth Points, Rank and learning Arts."""
