"""What a Narrator has written and made up: the `library` of it, the `index` of its names, and its `prose`."""
