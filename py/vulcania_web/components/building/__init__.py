"""What the builder and the Growth tab share.

Public: `work.Work`, `guidance`, and the macros of `parts.html`.
"""
