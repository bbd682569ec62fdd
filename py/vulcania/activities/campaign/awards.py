"""Sharing out a reward (pp. 218-219)."""


def shares(total: int, among: int) -> list[int]:
    """Whole shares that add up to the total. The first ones take what is left over."""
    each, left_over = divmod(abs(total), among)
    return [(each + (place < left_over)) * (-1 if total < 0 else 1) for place in range(among)]
