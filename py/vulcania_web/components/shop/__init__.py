"""The shop's catalogue, which a sheet and the builder both show.

Public: `browsing.catalogue`, `browsing.ShopView`, `customer.customer` and the dialog `ware.show`.
"""
