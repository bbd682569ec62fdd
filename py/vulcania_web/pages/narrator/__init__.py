"""#/narrator: the Narrator's desk."""
