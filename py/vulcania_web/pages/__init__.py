"""One folder a page. Pages never import one another, nor use each other's templates.

A folder's public surface is its routes, listed in `framework.routes`, and its actions, which are tapped by name.
"""
