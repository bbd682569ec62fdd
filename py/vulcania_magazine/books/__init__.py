"""Balancing the Books, by Alex Greene, for Traveller (Signs & Portents 90, pp. 40-45).

Public: `ship.Ship` with its `ledger` and `accounts`; `money`, `payouts`, `reports` and `checks`.
"""
