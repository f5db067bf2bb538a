"""The Python side of the marking page. It runs in the sandbox of docs/assets/marking."""

from .archives import zip_texts
from .handins import read_drop
from .verdicts import mark

__all__ = ["mark", "read_drop", "zip_texts"]
