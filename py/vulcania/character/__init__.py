"""A character: what is stored, and the numbers derived from it (chapter 1).

Public: `character.Character` is the record, `build.Build` what its choices give, and `sheet.Sheet` its numbers now.
`rolls` makes its Tests. `creation`, `growth`, `learning`, `inventory`, `state` and `merging` change it.
"""
