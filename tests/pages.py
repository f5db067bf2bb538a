"""Read and render small pages with the course's Markdown settings, but no worker and no theme."""

import re
from dataclasses import replace
from difflib import SequenceMatcher
from functools import cache

import markdown_exec
from bs4 import BeautifulSoup
from mkdocs.config import load_config
from mkdocs.structure.files import File, Files
from mkdocs.structure.pages import Page
from nbconvert.filters import markdown2html

from perceptron_course.site import dialect
from perceptron_course.site.read.course import Course, is_lesson
from perceptron_course.site.read.reader import read_page
from perceptron_course.site.run.result import Result
from perceptron_course.site.write import listings
from perceptron_course.site.write.extension import CourseExtension
from perceptron_course.site.write.rendered import Rendered
from perceptron_course.site.write.weave import Weaver
from support import REFERENCES, ROOT

SVG = '<svg viewBox="0 0 10 10"><g/></svg>'
EXTENSION = CourseExtension()
# One of each thing that Material's reference pages teach.
MATERIAL = """
A note[^1] on HTML, ++ctrl+c++, ==marked==, ^^new^^, ~~old~~, H~2~O, x^2^ and {--cut--}{++added++}.
An icon, :material-check:{ .lg }, and `#!python range(3)`.

[A button](#page){ .md-button title="A tip" }

## More

- [x] Done
- [ ] Not done
    1. Inner

=== "First"

    In the first tab.

=== "Second"

    ``` { .yaml .no-copy title="a.yml" linenums="1" }
    key: 1 # (1)!
    ```

    1.  An annotation.

!!! note inline end "Aside"

    Beside the text.

???+ tip annotate "Open (1)"

    Folded.

1.  Its annotation.

!!! info ""

    No title.

Term

:   Its meaning.

| Left | Right |
|:-----|------:|
| a    | b     |

<div class="grid cards" markdown>

-   :material-clock-fast:{ .middle } __A card__

    ---

    Its text.

</div>

<figure markdown="span">
  ![A picture](https://example.org/a.png){ width="300" loading=lazy }
  <figcaption>Its caption</figcaption>
</figure>

![Another](https://example.org/b.png#only-dark)
/// caption
Another caption
///

A paragraph with a class.
{ .wide }

```text
--8<-- "LICENSE-LESSONS:1:1"
```

[^1]:
    The footnote.

*[HTML]: Hyper Text Markup Language
"""


@cache
def settings():
    config = load_config(str(ROOT / "mkdocs.yml"))
    config.plugins["markdown-exec"].on_config(config)
    dialect.prepare(config)
    config.markdown_extensions.append(EXTENSION)
    return config


def read(markdown, path="lessons/a.md", solutions=True):
    return read_page(path, f"# Page\n{markdown}\n", REFERENCES, dialect.of(settings(), solutions))


def course(sources, nav=None, withheld=()):
    pages = {path: read_page(path, source, REFERENCES) for path, source in sources.items()}
    return Course(pages, nav or [*filter(is_lesson, sources)], withheld)


def pretend(document, **fields):
    """A value shows its own code in capitals, and a figure is blank."""
    made_up = Result(markup=SVG, function="fit", **fields)
    return {step: replace(made_up, text=step.code.upper()) for step in document.steps}


def render(document, whole=None, results=None, **fields):
    whole = whole or Course({document.path: document}, [document.path])
    results = pretend(document, **fields) if results is None else results
    paths = {*whole.pages, "reference/bibliography.md"}
    files = Files(File(path, None, "site", use_directory_urls=True) for path in paths)
    weaver = Weaver(document, results, lambda name: getattr(listings, name)(whole, document.path))
    page = Page(None, files.src_uris[document.path], settings())
    page.markdown, EXTENSION.coming = weaver.markdown, (weaver, whole)
    markdown_exec.formatters["python"] = weaver.format
    page.render(settings(), files)
    return Rendered(document, results, page.url, page.content)


def words_of(html, without):
    """The words that a reader sees, less the elements that the selector `without` finds."""
    page = BeautifulSoup(html, "html.parser")
    for element in page.select(without):
        element.replace_with(" ")
    for block in page.select("p, li, dt, dd, td, th, summary, figcaption, label, br, div"):
        block.insert_before(" ")
        block.insert_after(" ")
    return re.findall(r"\w+", page.text)


def words_lost(page, notebook):
    """The passages of a page's prose that its notebook lacks, or spells or spaces differently."""
    not_prose = "math, pre, .block, .answers, .headerlink, .downloads, figure > :not(figcaption)"
    expected = words_of(page, f"{not_prose}, .needs-js, .source")
    prose = "\n\n".join(cell.source for cell in notebook.cells if cell.cell_type == "markdown")
    # Jupyter's renderer leaves a formula as TeX. A plain dollar sign is in a span of its own.
    rendered = re.sub(r"<span>\\?\$</span>", " ", markdown2html(prose))
    found = words_of(re.sub(r"(?s)(\$\$?).+?\1", " ", rendered), "pre")
    changes = SequenceMatcher(None, expected, found, autojunk=False).get_opcodes()
    return [expected[a:b] for kind, a, b, *_ in changes if kind in ("replace", "delete")]


def html(document, whole=None):
    rendered = render(document, whole)
    assert document.problems == []
    return BeautifulSoup(rendered.html, "html.parser")
