"""Parts that more than one page shows.

Every module and template here is for pages to use. None imports a page.
"""
