"""The Narrator's tools from other games: mass battles, a ship's books and spirit quests."""
