"""Collect what a reader's code prints and draws, within limits that a page can show."""

import io
import warnings
from collections.abc import Callable, Iterator
from contextlib import contextmanager, redirect_stderr, redirect_stdout
from typing import Any

from perceptron_core import plots

from .running import no_keyboard

MOST_CHARACTERS = 20_000
MOST_CHARTS = 12


class Captured(io.StringIO):
    """Keeps printed text, and passes it on as it comes."""

    def __init__(self, send: Callable[[str], object] | None) -> None:
        super().__init__()
        self.send, self.room = send, MOST_CHARACTERS
        self.charts: list[dict[str, Any]] = []

    def write(self, text: str) -> int:
        if text and self.room >= 0:
            self.add(text[: self.room])
            self.room -= len(text)
            if self.room < 0:
                self.add(f"\n… output cut at {MOST_CHARACTERS:,} characters.\n")
        return len(text)

    def add(self, text: str) -> None:
        super().write(text)
        if self.send:
            self.send(text)

    def close(self) -> None:
        """The page still needs the text."""


@contextmanager
def capturing(send: Callable[[str], object] | None = None) -> Iterator[Captured]:
    with (
        no_keyboard(),
        redirect_stdout(captured := Captured(send)),
        redirect_stderr(captured),
        warnings.catch_warnings(),  # Or a warning would show on the first run only.
        plots.recording() as charts,
    ):
        yield captured
    captured.charts = [chart.as_json() for chart in charts[:MOST_CHARTS]]
    if len(charts) > MOST_CHARTS:
        captured.add(f"… only the first {MOST_CHARTS} of {len(charts):,} figures are shown.\n")
