"""The World of Spirits, by Goldman, Mason and Nash, for RuneQuest II (Signs & Portents 90, pp. 18-31)."""
