"""One folder a page. Pages never import one another."""
