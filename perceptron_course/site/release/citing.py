"""BibTeX and APA for the course and each lesson, as Markdown for the citing page."""

import re
from dataclasses import replace

from .cff import Author
from .edition import Edition

APA_MOST_AUTHORS = 20
TEX_SPECIALS = {"\\": r"\textbackslash{}", "~": r"\textasciitilde{}", "^": r"\textasciicircum{}"}


def entries(edition: Edition, lessons: dict[str, str]) -> str:
    """`lessons` maps each lesson's path in the site to its title."""
    if not edition.home:
        status = "This copy has no public address, so its entries have no URL."
    elif edition.is_archived():
        status = f"These entries point to the permanent copy of version {edition.version}."
    else:
        status = (
            f"Version {edition.version} has no permanent copy yet, so these entries point to "
            "pages that can change. The owner makes one by publishing a version tag."
        )
    sections = [status]
    for path, title in ({"": ""} | lessons).items():
        sections.append(f"## {title or 'The whole course'}")
        if edition.is_archived() and not edition.is_archived(path):
            sections.append(
                "This lesson is newer than that copy, so its entries point to `latest`."
            )
        sections += [
            f"APA\n\n```text\n{apa(edition, path, title)}\n```",
            f"BibTeX\n\n```bibtex\n{bibtex(edition, path, title)}\n```",
        ]
    return "\n\n".join(sections)


def apa(edition: Edition, path: str, lesson: str) -> str:
    work = f"{edition.title} (Version {edition.version})"
    work = f"{_sentence(lesson)} In {work}" if lesson else f"{work} [Online course]"
    link = edition.cited(path)
    if edition.doi and not lesson:
        link = f"https://doi.org/{edition.doi}"
    authors = _sentence(_apa_authors(edition.authors))
    return f"{authors} ({edition.released.year}). {work}. {link}".strip()


def bibtex(edition: Edition, path: str, lesson: str) -> str:
    course = _tex(edition.title)
    fields = {
        "author": " and ".join(map(_bibtex_name, edition.authors)),
        "title": f"{{{_tex(lesson) or course}}}",
        "howpublished": f"Lesson in {course}" if lesson else "Online course",
        "year": edition.released.year,
        "note": f"Version {edition.version}",
        "url": edition.cited(path),
        "doi": edition.doi,
    }
    key = "-".join([edition.slug, *path.split("/")[1:-1], edition.version])
    lines = "".join(f"  {name} = {{{value}}},\n" for name, value in fields.items() if value)
    return f"@misc{{{key},\n{lines}}}"


def _apa_authors(authors: list[Author]) -> str:
    *names, last = (
        str(replace(author, given=re.sub(r"(\w)[\w'’]*\.?", r"\1.", author.given)))
        for author in authors
    )
    if len(names) >= APA_MOST_AUTHORS:
        return f"{', '.join(names[: APA_MOST_AUTHORS - 1])}, . . . {last}"
    two_groups = len(authors) == 2 and not any(author.given for author in authors)
    return (" & " if two_groups else ", & ").join(filter(None, [", ".join(names), last]))


def _bibtex_name(author: Author) -> str:
    """In the form "von Last, Jr, First". Braces stop BibTeX from splitting a part."""
    if not author.given:
        return f"{{{_tex(' '.join(filter(None, [author.surname, author.suffix])))}}}"
    family, suffix, given = (
        f"{{{_tex(part)}}}" if re.search(r",|\sand\s", part, re.IGNORECASE) else _tex(part)
        for part in (author.family, author.suffix, author.given)
    )
    return ", ".join(filter(None, [f"{_tex(author.particle)} {family}".strip(), suffix, given]))


def _sentence(text: str) -> str:
    return text if text.endswith((".", "?", "!")) else f"{text}."


def _tex(text: str) -> str:
    return re.sub(r"[&%$#_{}\\~^]", lambda m: TEX_SPECIALS.get(m[0], "\\" + m[0]), text)
