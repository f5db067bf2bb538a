"""The course's figures.

Each function returns a Matplotlib figure: call `plt.show()` to see it, or `fig.savefig(path)`.
Inside `recording()` it returns the figure's marks instead, and Matplotlib is not needed.
Class 0 is always a blue circle and class 1 an orange triangle; a ring marks a wrong prediction.
"""

from .charts import curves, history, images, spread, step_function, weights
from .diagrams import network, neuron
from .hidden import hidden_layer
from .layout import Chart
from .output import recording
from .plane import boundary, lines, panels, updates
from .vectors import margin, one_update, projection
from .weight_space import weight_space

__all__ = [
    "Chart",
    "boundary",
    "curves",
    "hidden_layer",
    "history",
    "images",
    "lines",
    "margin",
    "network",
    "neuron",
    "one_update",
    "panels",
    "projection",
    "recording",
    "spread",
    "step_function",
    "updates",
    "weight_space",
    "weights",
]
