"""Making a character, step by step or from a paper sheet (chapter 1).

Public: `draft.Draft`, the limits in `choices`, `concepts`, `legality.flags`, `paper.from_paper` and
`surprise.random_draft`.
"""
