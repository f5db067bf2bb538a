"""References, all from one BibTeX file, as Markdown."""

from pybtex.backends.plaintext import Backend
from pybtex.database import Entry, parse_string
from pybtex.richtext import Text

from .document import PageError
from .inline import literal

PAGE = "reference/bibliography.md"


class Bibliography:
    def __init__(self, bibtex: str) -> None:
        self.entries = parse_string(bibtex, "bibtex").entries

    def cite(self, requests: str, page_link: str, line: int) -> str:
        """`@key` is author and year, `@key full` the whole entry, and `;` joins several."""
        if requests == "@*":
            entries = sorted(self.entries.values(), key=_short)
            return "\n\n".join(f"{_full(entry)}\n{{: #{entry.key} }}" for entry in entries)
        citations = []
        for request in (" ".join(request.split()) for request in requests.split(";")):
            entry = self.entries.get(request.removeprefix("@").removesuffix(" full"))
            if not entry:
                raise PageError(line, f"[{request}] is not in references.bib.")
            link = f"[{_short(entry)}]({page_link}#{entry.key})"
            citations.append(_full(entry) if request.endswith(" full") else link)
        return "; ".join(citations)


def _text(latex: str) -> str:
    return literal(Text.from_latex(latex).render(Backend()))


def _short(entry: Entry) -> str:
    *rest, last = [_text(" ".join(p.prelast_names + p.last_names)) for p in entry.persons["author"]]
    authors = " and ".join(filter(None, [", ".join(rest), last]))
    return f"{authors} ({entry.fields.get('year', 'n.d.')})"


def _full(entry: Entry) -> str:
    raw = {name.lower(): value for name, value in entry.fields.items()}
    link = f"https://doi.org/{raw.pop('doi')}" if "doi" in raw else raw.pop("url", "")
    fields = {name: _text(value) for name, value in raw.items() if name != "url"}
    title = f"[{fields['title']}](<{link}>)" if link else fields["title"]
    venue = fields.get("journal") or fields.get("booktitle")
    if not venue:
        publisher = fields.get("publisher") or fields["howpublished"]
        return f"{_short(entry)}. *{title}*. {publisher}."
    volume = fields.get("volume", "") + (f"({fields['number']})" if "number" in fields else "")
    where = "".join(f", {part}" for part in (volume, fields.get("pages")) if part)
    return f"{_short(entry)}. {title}. *{venue}*{where}."
