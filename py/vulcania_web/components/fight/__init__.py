"""Starting a fight and giving it orders, from any page.

Public: `launch.launch`, and the actions of `playing`.
"""
