"""What a step produced."""

from dataclasses import dataclass, field
from typing import Any

from ..read.document import Step


@dataclass
class Result:
    """
    Attributes:
        output: What it printed.
        text: A value, a listing's source, or a control's settings as JSON.
        markup: A figure's SVG, or a table's HTML.
        fields: A question's labels and answers.
        function: The function that an exercise asks for.
        runnable: Whether the browser can run it too.
        files: The page's own files that it opened, in base64, by their path from the page.
    """

    output: str = ""
    text: str = ""
    markup: str = ""
    fields: list[dict[str, Any]] = field(default_factory=list)
    function: str = ""
    runnable: bool = False
    files: dict[str, str] = field(default_factory=dict)


Results = dict[Step, Result]
