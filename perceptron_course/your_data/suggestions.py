"""The choices that the page starts with: the label, its classes, and the features to tick."""

import re
from collections import defaultdict
from collections.abc import Callable
from dataclasses import dataclass, field
from typing import Any

import numpy as np
from numpy.typing import NDArray

from perceptron_core.inputs import Floats
from perceptron_core.own import Sheet, TableError
from perceptron_core.own.cells import is_word, known_classes, loosely
from perceptron_core.own.features import MOST_FEATURES, Feature, as_feature

MOST_CLASSES = 50
MOST_CLASS_CODES = 5  # A label with more distinct numbers than this is split at a threshold.
LABEL_WORDS = {"label", "target", "class", "outcome", "result", "diagnosis", "species", "variety"}
LABEL_WORDS |= {"survived", "passed", "approved", "default", "churn", "fraud", "spam", "y"}
ID_WORDS, COUNTER_NAMES = {"id", "uuid", "identifier"}, {"index", "row", "no", "nr", "#"}
FEWEST_TO_COPY = 10  # In fewer rows, two columns can agree by chance.
FEWEST_ROW_NUMBERS = 50  # Fewer whole numbers with no gaps can easily be ages or hours.


@dataclass
class Offer:
    """How a column can serve as the label or as a feature. choices.js reads these fields."""

    name: str
    classes: list[tuple[str, int]] = field(default_factory=list)  # Each with its number of rows.
    positive: str = ""  # The class to start with as class 1. Empty for "above a number".
    threshold: float | None = None
    usable: bool = False  # As a feature.
    suggested: bool = False
    remark: str = ""
    option: str = ""  # The option of `read_table` that might make it usable.
    copies: int | None = None  # Columns that are copies of each other share this number.


@dataclass
class Column:
    offer: Offer
    codes: NDArray[np.int8] | None = None  # Each row's class, or -1.
    missing: NDArray[np.bool_] | None = None
    width: int = 1  # How many features it becomes.
    is_id: bool = False

    @property
    def can_be_label(self) -> bool:
        return len(self.offer.classes) > 1 or self.offer.threshold is not None


def suggest(sheet: Sheet, send: Callable[[str], None], label: str = "") -> dict[str, Any]:
    columns = []
    for place, name in enumerate(sheet.columns, start=1):
        send(f"Reading column {place} of {len(sheet.columns)}")
        columns.append(_examine(sheet, name))
    if not (candidates := [column for column in columns if column.can_be_label]):
        raise TableError(
            f"No column can be the label. It needs numbers that vary, or 2 to {MOST_CLASSES} "
            "classes.",
            next((column.offer.option for column in columns if column.offer.option), "separator"),
        )
    label = label or _clear_label(columns, candidates)
    _mark_copies(columns, len(sheet))
    _tick_features(columns, label, len(sheet))
    return {
        "columns": [vars(column.offer) for column in columns],
        "labels": [column.offer.name for column in candidates],
        "label": label,
    }


def _examine(sheet: Sheet, name: str) -> Column:
    offer, top = Offer(name), sheet.first_cells(name, 500)
    column = Column(offer)
    cells = sheet.columns[name] if len(set(top)) <= 3 * MOST_CLASSES else top
    if class_of := known_classes(cells, MOST_CLASSES):
        names = list(dict.fromkeys(class_of.values()))
        code_of = defaultdict(lambda: -1, {cell: names.index(c) for cell, c in class_of.items()})
        column.codes = np.fromiter(map(code_of.__getitem__, cells), np.int8, len(cells))
        counts = np.bincount(column.codes[column.codes >= 0])
        offer.classes = list(zip(names, counts.tolist(), strict=True))
        # Of two classes, the later is 1, yes or true. Of more, the largest is the safest to split.
        offer.positive = names[-1] if len(names) == 2 else names[counts.argmax()]
    try:
        feature = as_feature(sheet, name)
    except TableError as error:
        is_text = all(is_word(cell) for cell in top[:20] if cell) and any(top[:20])
        offer.remark = "Text with too many different values." if is_text else str(error)
        offer.option = error.option
        return column
    offer.usable, offer.remark = True, feature.note
    column.missing, column.width = np.isnan(feature.values), len(feature.names)
    column.is_id = _looks_like_id(feature)
    values = feature.values[~column.missing]
    if not feature.categories and len(offer.classes) != 2:
        offer.threshold = _threshold(values)
        if offer.threshold is not None and not 0 < len(offer.classes) <= MOST_CLASS_CODES:
            offer.positive = ""
    if column.is_id:
        offer.remark = "Looks like a row number or an ID."
    elif len(values) > 4 and values[0] in (0, 1) and (np.diff(values) == 1).all():
        offer.remark = "Counts up by one. Untick it if it only numbers the rows."
    return column


def _threshold(values: Floats) -> float | None:
    """The value that splits the column most evenly, with some rows above it."""
    distinct, counts = np.unique(values, return_counts=True)
    if len(distinct) == 1:
        return None
    return float(distinct[np.abs(np.cumsum(counts)[:-1] - len(values) / 2).argmin()])


def _words(name: str) -> list[str]:
    return re.findall(r"[^\W_]+|#", loosely(re.sub(r"(?<=[a-z])(?=[A-Z])", " ", name)))


def _looks_like_id(feature: Feature) -> bool:
    """Whether the column is named as an ID, or its whole numbers count the rows."""
    words, values = _words(feature.column), feature.values[~np.isnan(feature.values)]
    if (values % 1).any():
        return False
    counts_rows = not feature.categories and len(np.unique(values)) == len(values)
    is_long = len(values) >= FEWEST_ROW_NUMBERS and bool(np.ptp(values) < 1.5 * len(values))
    is_counter = counts_rows and (is_long or " ".join(words) in COUNTER_NAMES)
    return is_counter or bool(ID_WORDS.intersection(words[:1] + words[-1:]))


def _clear_label(columns: list[Column], candidates: list[Column]) -> str:
    """The only column that looks like a label, by its name or its place. "" asks the reader."""
    first, last = columns[0].offer, columns[-1].offer
    classed = [column.offer for column in candidates if column.offer.positive]
    named = [offer for offer in classed if LABEL_WORDS.intersection(_words(offer.name))]
    likely = {offer.name for offer in named if len(offer.classes) == 2}
    if not likely:
        likely = {offer.name for offer in named}
        if classed == [last] or (len(last.classes) == 2 and len(first.classes) != 2):
            likely.add(last.name)
    return likely.pop() if len(likely) == 1 else ""


def _mark_copies(columns: list[Column], rows: int) -> None:
    """Find columns that sort the rows into the same groups, as 0/1 and no/yes may."""
    coded = [(column.offer, column.codes) for column in columns if column.codes is not None]
    compared = np.ones(rows, dtype=bool)
    for _, codes in coded:  # A few gaps in one of two copies should not hide them.
        if (known := compared & (codes >= 0)).mean() >= 0.7:
            compared = known
    groups: dict[bytes, int] = {}
    for offer, codes in coded:
        if len(offer.classes) > 1 and compared.sum() >= max(FEWEST_TO_COPY, 3 * len(offer.classes)):
            codes = codes[compared]
            distinct, first = np.unique(codes, return_index=True)
            renumbered = np.zeros(MOST_CLASSES + 1, dtype=np.int8)  # By order of appearance.
            renumbered[distinct] = first.argsort().argsort()
            offer.copies = groups.setdefault(renumbered[codes].tobytes(), len(groups))


def _tick_features(columns: list[Column], label: str, rows: int) -> None:
    """Tick all that can be used, while at least half of the rows stay complete."""
    usable = [(column, column.missing) for column in columns if column.missing is not None]
    complete, room = np.ones(rows, dtype=bool), MOST_FEATURES
    for column, missing in sorted(usable, key=lambda pair: pair[1].sum()):
        offer = column.offer
        if column.is_id:
            continue
        if offer.name == label:
            offer.suggested = True  # For when the reader picks another label.
        elif (complete & ~missing).mean() < 0.5:
            offer.remark = f"Missing in {missing.mean():.0%} of the rows, which would be dropped."
        elif column.width > room:
            offer.remark = f"The limit is {MOST_FEATURES} features."
        else:
            offer.suggested, complete, room = True, complete & ~missing, room - column.width
