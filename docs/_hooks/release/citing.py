"""BibTeX and APA for the course and each lesson, as Markdown for the citing page."""

import re

from .edition import Edition

TEX_SPECIALS = {"\\": r"\textbackslash{}", "~": r"\textasciitilde{}", "^": r"\textasciicircum{}"}


def entries(edition: Edition, lessons: dict[str, str]) -> str:
    """`lessons` maps each lesson's path in the site to its title."""
    if not edition.home:
        status = "This copy has no public address, so its entries have no URL."
    elif edition.archived:
        status = f"These entries point to the permanent copy of version {edition.version}."
    else:
        status = (
            f"Version {edition.version} has no permanent copy yet, so these entries point to "
            "`latest`, which changes. The owner makes one by pushing a version tag."
        )
    sections = [status]
    for path, title in ({"": ""} | lessons).items():
        sections += [
            f"## {title or 'The whole course'}",
            f"APA\n\n```text\n{apa(edition, path, title)}\n```",
            f"BibTeX\n\n```bibtex\n{bibtex(edition, path, title)}\n```",
        ]
    return "\n\n".join(sections)


def apa(edition: Edition, path: str, lesson: str) -> str:
    names = [_with_initials(author) for author in edition.citation["authors"]]
    authors = ", & ".join(filter(None, [", ".join(names[:-1]), names[-1]])).removesuffix(".")
    work = f"{edition.citation['title']} (Version {edition.version})"
    work = f"{lesson}. In {work}" if lesson else f"{work} [Online course]"
    link = edition.cited_url and edition.cited_url + path
    if "doi" in edition.citation and not lesson:
        link = f"https://doi.org/{edition.citation['doi']}"
    return f"{authors}. ({edition.released.year}). {work}. {link}".strip()


def bibtex(edition: Edition, path: str, lesson: str) -> str:
    authors = [
        f"{{{_tex(name)}}}" if "name" in author else _tex(name)
        for author, name in zip(edition.citation["authors"], edition.authors, strict=True)
    ]
    course = _tex(edition.citation["title"])
    fields = {
        "author": " and ".join(authors),
        "title": f"{{{_tex(lesson) or course}}}",
        "howpublished": f"Lesson in {course}" if lesson else "Online course",
        "year": edition.released.year,
        "note": f"Version {edition.version}",
        "url": edition.cited_url and edition.cited_url + path,
        "doi": edition.citation.get("doi"),
    }
    key = "-".join(["perceptron-course", *path.split("/")[1:-1], edition.version])
    lines = "".join(f"  {name} = {{{value}}},\n" for name, value in fields.items() if value)
    return f"@misc{{{key},\n{lines}}}"


def _tex(text: str) -> str:
    return re.sub(r"[&%$#_{}\\~^]", lambda m: TEX_SPECIALS.get(m[0], "\\" + m[0]), text)


def _with_initials(author: dict[str, str]) -> str:
    initials = re.sub(r"(\w)\w*\.?", r"\1.", author.get("given-names", ""))
    return author.get("name") or f"{author['family-names']}, {initials}".rstrip(", ")
