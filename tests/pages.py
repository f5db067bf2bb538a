"""Read and write small pages with no MkDocs and no worker."""

from bs4 import BeautifulSoup

from perceptron_course.site.read.course import read_course
from perceptron_course.site.read.page import read_page
from perceptron_course.site.run.result import Result
from perceptron_course.site.write.page import WebPage
from support import REFERENCES

SVG = '<svg viewBox="0 0 10 10"><g/></svg>'


def read(markdown, **options):
    return read_page("lessons/a.md", f"# Page\n{markdown}\n", REFERENCES, **options)


def course(sources, nav=None, **options):
    files = {*sources, "reference/bibliography.md"}
    return read_course(sources, nav or [*sources], files, REFERENCES, lambda _: "", **options)


def pretend(lesson):
    """A value shows its own code in capitals, and a figure is blank."""
    return {
        step: Result(text=step.code.upper(), markup=SVG, function="fit") for step in lesson.steps
    }


def html(lesson, writer=WebPage):
    page = writer(lesson, pretend(lesson), str).write(lesson.children)
    return BeautifulSoup(page, "html.parser")
