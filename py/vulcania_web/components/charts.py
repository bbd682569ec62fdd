"""Small line charts. Each line has its own dashes and markers as well as a colour, and the numbers are in a table."""

from collections.abc import Callable, Mapping, Sequence
from math import ceil

from markupsafe import Markup

from vulcania_web.framework.templates import number, render

LEFT, RIGHT, TOP, BOTTOM = 42, 310, 10, 130
MOST_LABELS, MOST_MARKERS = 7, 25


def line_chart(
    title: str,
    axis: str,
    labels: Sequence[object],
    lines: Sequence[tuple[str, Sequence[int]]],
    *,
    show: Callable[[int], str] = number,
    unit: int = 1,
) -> Markup:
    """Up to three named lines, with a value for each label. `unit` is how many of a value make 1 on the scale."""
    values = [value for _, line in lines for value in line]
    ticks = _ticks(min(0, *values) // unit, -(-max(1, *values) // unit))
    low, high = ticks[0] * unit, ticks[-1] * unit
    xs = [round(LEFT + (RIGHT - LEFT) * index / max(1, len(labels) - 1), 1) for index in range(len(labels))]

    def height(value: int) -> float:
        return round(BOTTOM - (BOTTOM - TOP) * (value - low) / (high - low), 1)

    return render(
        "components/charts.html",
        title=title,
        axis=axis,
        labels=labels,
        lines=lines,
        show=show,
        points=[" ".join(f"{x},{height(value)}" for x, value in zip(xs, line, strict=True)) for _, line in lines],
        markers=len(labels) <= MOST_MARKERS,
        across=list(zip(xs, labels, strict=True))[:: ceil(len(labels) / MOST_LABELS)],
        up=[(height(tick * unit), _short(tick)) for tick in ticks],
        left=LEFT,
        right=RIGHT,
    )


def _ticks(low: int, high: int) -> range:
    """Round numbers that span both, in about four steps."""
    step = next(size * 10**power for power in range(30) for size in (1, 2, 5) if size * 10**power * 4 >= high - low)
    return range(low // step * step, high + step, step)


def _short(tick: int) -> str:
    suffixes: Mapping[int, str] = {10**12: "T", 10**9: "B", 10**6: "M", 10**3: "k"}
    size = next((size for size in suffixes if abs(tick) >= size), 1)
    return f"{tick / size:g}{suffixes.get(size, '')}".replace("-", "−")
