"""The dice page: any Test, for a character or for nobody."""
