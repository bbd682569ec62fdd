"""What the builder and the Growth tab share.

Public: `work.Work`, and the macros of `parts.html`.
"""
