"""Read and render small pages with the course's Markdown settings, but no worker and no theme."""

from dataclasses import replace
from functools import cache

import markdown_exec
from bs4 import BeautifulSoup
from mkdocs.config import load_config
from mkdocs.structure.files import File, Files
from mkdocs.structure.pages import Page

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


def pretend(lesson, **fields):
    """A value shows its own code in capitals, and a figure is blank."""
    made_up = Result(markup=SVG, function="fit", **fields)
    return {step: replace(made_up, text=step.code.upper()) for step in lesson.steps}


def render(lesson, whole=None, results=None, **fields):
    whole = whole or Course({lesson.path: lesson}, [lesson.path])
    results = pretend(lesson, **fields) if results is None else results
    paths = {*whole.pages, "reference/bibliography.md"}
    files = Files(File(path, None, "site", use_directory_urls=True) for path in paths)
    weaver = Weaver(lesson, results, lambda name: getattr(listings, name)(whole, lesson.path))
    page = Page(None, files.src_uris[lesson.path], settings())
    page.markdown, EXTENSION.coming = weaver.markdown, (weaver, whole)
    markdown_exec.formatters["python"] = weaver.format
    page.render(settings(), files)
    return Rendered(lesson, results, page.url, page.content)


def html(lesson, whole=None):
    rendered = render(lesson, whole)
    assert lesson.problems == []
    return BeautifulSoup(rendered.html, "html.parser")
