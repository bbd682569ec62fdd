"""The steps that turn a checkout into the static site. `assemble.build_site` runs them in order."""
