"""Mass Battles, by Jacob D C Ross, for Traveller (Signs & Portents 90, pp. 54-58)."""
