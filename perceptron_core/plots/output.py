"""Where a finished chart goes: to Matplotlib, or into a recording."""

from collections.abc import Iterator
from contextlib import contextmanager
from contextvars import ContextVar
from typing import TYPE_CHECKING, Any, cast

from .layout import Chart

if TYPE_CHECKING:
    from matplotlib.figure import Figure
else:
    Figure = Any  # Matplotlib may be absent, as in the browser.

_recorded: ContextVar[list[Chart] | None] = ContextVar("recorded", default=None)


@contextmanager
def recording() -> Iterator[list[Chart]]:
    """While it lasts, each plot is added to a list as a `Chart` and returned, but not painted.

    Examples:
        >>> from perceptron_core import plots
        >>> with plots.recording() as charts:
        ...     fig = plots.step_function()
        >>> charts[0].panels[0].x.label
        'net input z'
    """
    charts: list[Chart] = []
    token = _recorded.set(charts)
    try:
        yield charts
    finally:
        _recorded.reset(token)


def draw(chart: Chart) -> Figure:
    if (charts := _recorded.get()) is not None:
        charts.append(chart)
        return cast(Figure, chart)
    from .painter import paint

    return paint(chart)
