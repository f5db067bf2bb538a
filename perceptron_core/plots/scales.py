"""Choose an axis: how far it runs, and where its ticks go."""

import math
from itertools import count

import numpy as np
from numpy.typing import ArrayLike

from ..tables import minus
from .marks import Axis
from .style import LETTERS, wrap

Limits = tuple[float, float]


def around(values: ArrayLike, room: float = 0.05) -> Limits:
    """Limits that hold every value but NaN, with a share of their range to spare on each side."""
    known = np.asarray(values, dtype=float)
    known = known[~np.isnan(known)]
    low, high = (float(known.min()), float(known.max())) if known.size else (0.0, 1.0)
    size = max(abs(low), abs(high))
    if size > 1e300:
        raise ValueError(f"Cannot draw a number as large as {size:g}: scale the values down.")
    # Values that differ only by rounding are drawn as equal.
    spare = room * (high - low if high - low > max(1e-12 * size, 1e-300) else max(size, 1))
    return low - spare, high + spare


def linear(
    limits: Limits,
    label: str = "",
    *,
    most: int = 7,
    letters: int = LETTERS - 3,
    whole: bool = False,
    percent: bool = False,
) -> Axis:
    """Ticks at the finest round step that needs no more than `most` ticks and `letters` letters."""
    low, high = limits
    finest = math.floor(math.log10((high - low) / most))
    ticks: list[tuple[float, str]] = []
    for index in count(3 * (max(finest, 0) if whole else finest)):
        digit, power = (1, 2, 5)[index % 3], index // 3
        step = digit * 10.0**power
        steps = range(math.ceil(low / step - 1e-9), math.floor(high / step + 1e-9) + 1)
        values = [float(f"{n * digit}e{power}") for n in steps]  # 3 * 0.1 is not 0.3.
        if ticks and len(values) < 2:
            break
        ticks = _ticks(values, percent)
        if len(ticks) <= most and all((len(t) + 2) * len(ticks) <= letters for _, t in ticks):
            break
    return Axis(limits, ticks, wrap(label, LETTERS - 8))


def logarithmic(values: ArrayLike, label: str) -> Axis:
    """Ticks at powers of ten, and at round numbers between them if the range is short."""
    low, high = around(np.log10(values))
    limits, powers = (10**low, 10**high), range(math.floor(low), math.ceil(high) + 1)
    for digits in ((1,), (1, 2, 5)):
        marked = [float(f"{digit}e{power}") for power in powers for digit in digits]
        marked = [value for value in marked if limits[0] <= value <= limits[1]]
        if len(marked) >= 3:
            ticks = _ticks(marked[:: math.ceil(len(marked) / 6)])
            return Axis(limits, ticks, wrap(label, LETTERS - 8), log=True)
    return Axis(limits, linear(limits, most=5).ticks, wrap(label, LETTERS - 8), log=True)


def named(names: list[str]) -> Axis:
    """A row for each name, the first on top."""
    ticks = [(row, wrap(name, 18)) for row, name in enumerate(names)]
    return Axis((len(names) - 0.5, -0.5), ticks, named=True)


def _ticks(values: list[float], percent: bool = False) -> list[tuple[float, str]]:
    """Each value with its text: all in full, or all as in 2e6 if those are long and this is not."""
    if percent:
        return [(value, minus(f"{100 * value:.12g}%")) for value in values]
    comma = "," if max(map(abs, values), default=0) >= 10_000 else ""  # Years take no comma.
    texts = [f"{value:{comma}.14g}" for value in values]
    if max(map(len, texts), default=0) > 8:
        short = [np.format_float_scientific(v, 13, trim="-", exp_digits=1) for v in values]
        short = [text.replace("+", "").replace(".e", "e").removesuffix("e0") for text in short]
        texts = min(texts, short, key=lambda option: max(map(len, option)))
    return [(value, minus(text)) for value, text in zip(values, texts, strict=True)]
