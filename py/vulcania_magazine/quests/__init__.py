"""The World of Spirits, by Goldman, Mason and Nash, for RuneQuest II (Signs & Portents 90, pp. 18-31).

Public: `quest.Quest`, the `steps` that play it, and the article's `tables`.
"""
