"""CITATION.cff, and what is derived from it."""

import pybtex.database
import pytest
import yaml

from perceptron_course.site.release import cff, citing, edition
from support import ROOT, succeed

FIELDS = {
    "title": "T",
    "version": "1.10",
    "date-released": "2030-01-02",
    "authors": [{"name": "G"}],
}
BERG = {"given-names": "Anna-Lena B.", "name-particle": "van der", "family-names": "Berg"}


@pytest.fixture
def read(tmp_path):
    def with_fields(changes=(), extra=None):
        (tmp_path / "CITATION.cff").write_text(yaml.safe_dump(FIELDS | dict(changes)))
        return edition.read(tmp_path, extra)

    return with_fields


@pytest.mark.parametrize(
    ("author", "apa", "parts"),  # BibTeX's parts: first, von, last, Jr.
    [
        (BERG, "van der Berg, A.-L. B.", ["Anna-Lena B.", "van der", "Berg", ""]),
        (
            BERG | {"name-suffix": "III"},
            "van der Berg, A.-L. B., III.",
            ["Anna-Lena B.", "van der", "Berg", "III"],
        ),
        ({"alias": "x_y"}, "x_y.", ["", "", r"{x\_y}", ""]),
        ({"given-names": "Sari"}, "Sari.", ["", "", "{Sari}", ""]),
        ({"family-names": "Da Sari"}, "Da Sari.", ["", "", "{Da Sari}", ""]),
        ({"name": "R&D and Co.", "alias": "x"}, "R&D and Co.", ["", "", r"{R\&D and Co.}", ""]),
        ({"given-names": "E\u0301mile", "family-names": "Z"}, "Z, É.", ["Émile", "", "Z", ""]),
        ({"given-names": "A", "family-names": "B, PhD"}, "B, PhD, A.", ["A", "", "{B, PhD}", ""]),
    ],
)
def test_every_form_of_name(read, author, apa, parts):
    this = read({"authors": [author]})
    assert citing.apa(this, "", "") == f"{apa} (2030). T (Version 1.10) [Online course]."
    (entry,) = pybtex.database.parse_string(citing.bibtex(this, "", ""), "bibtex").entries.values()
    (who,) = entry.persons["author"]
    found = [who.bibtex_first_names, who.prelast_names, who.last_names, who.lineage_names]
    assert list(map(" ".join, found)) == parts


def test_apa_lists_of_authors(read):
    def listed(*authors):
        return citing.apa(read({"authors": list(authors)}), "", "").partition(" (")[0]

    people = [{"family-names": f"N{n}", "given-names": "A"} for n in range(1, 22)]
    assert listed({"name": "G"}, {"name": "H"}) == "G & H."
    assert listed({"name": "G"}, people[0]) == "G, & N1, A."
    assert listed(*people[:20]).endswith("N19, A., & N20, A.")
    assert listed(*people).endswith("N19, A., . . . N21, A.")


def test_a_lesson_cites_the_permanent_copy_if_it_is_there(read):
    archive = ["1.10/", "1.10/lessons/a/", "1.9/lessons/b/"]
    this = read(extra={"release": {"folder": "latest", "archive": archive, "project": "Me/c"}})
    old, new = citing.entries(this, {"lessons/a/": "A", "lessons/b/": "B"}).split("## B")
    assert "latest" not in old
    assert "newer than that copy" in new
    assert new.count("https://me.github.io/c/latest/lessons/b/") == 2
    assert citing.apa(this, "lessons/a/", "Why?") == (
        "G. (2030). Why? In T (Version 1.10). https://me.github.io/c/1.10/lessons/a/"
    )


@pytest.mark.parametrize(
    "fields",
    [
        {"doi": "10.1/x"},
        {"doi": "https://doi.org/10.1/x"},
        {"identifiers": [{"type": "url", "value": "u"}, {"type": "doi", "value": "10.1/x"}]},
    ],
)
def test_a_doi_is_found(read, fields):
    assert citing.apa(read(fields), "", "").endswith("]. https://doi.org/10.1/x")


@pytest.mark.parametrize(
    ("fields", "message"),
    [
        ({"authors": [{"orcid": "x"}]}, "needs `family-names`, `name` or `alias`"),
        ({"authors": ["Ann"]}, "`authors` must be a list"),
        ({"authors": []}, "`authors` is missing"),
        ({"title": ""}, "`title` is missing"),
        ({"title": ["T"]}, "`title` must be text"),
        ({"version": "latest"}, "must look like 1.2.0"),
        ({"version": "v1.0"}, "must look like 1.2.0"),
        ({"date-released": "2/1/2030"}, "YYYY-MM-DD"),
    ],
)
def test_a_faulty_field_is_named(read, fields, message):
    with pytest.raises(cff.CitationError, match=message):
        read(fields)


def test_the_file_as_people_save_it(tmp_path):
    text, file = (ROOT / "CITATION.cff").read_text("utf-8"), tmp_path / "CITATION.cff"
    for encoding in ("utf-8-sig", "utf-16"):
        file.write_text(text, encoding, newline="\r\n")
        assert cff.read(file) == cff.read(ROOT / "CITATION.cff")
    file.write_text("version: 1\ntitle: A: b")
    with pytest.raises(cff.CitationError, match="line 2"):
        cff.read(file)


def test_zenodo_gets_one_licence():
    assert isinstance(yaml.safe_load((ROOT / "CITATION.cff").read_bytes())["license"], str)


@pytest.mark.parametrize(
    ("title", "slug"),
    [
        ("The Perceptron Course", "perceptron-course"),
        ("Théo's A/B", "theos-a-b"),
        ("感知机", "course"),
    ],
)
def test_file_names_and_keys_follow_the_title(read, title, slug):
    this = read({"title": title})
    assert this.book == f"{slug}.pdf"
    assert citing.bibtex(this, "lessons/a/", "A").startswith(f"@misc{{{slug}-a-1.10,")


def test_the_project_is_that_of_the_remote(tmp_path):
    succeed("git", "init", "-q", cwd=tmp_path)
    remotes = {
        "origin": ("git@github.com:Me/a.b.git", "Me/a.b"),
        "port": ("ssh://git@ssh.github.com:443/You/c.git", "You/c"),
        "elsewhere": ("https://example.invalid/Me/c", ""),
    }
    for name, (address, project) in remotes.items():
        succeed("git", "remote", "add", name, address, cwd=tmp_path)
        assert edition.github_project(tmp_path, name) == project
