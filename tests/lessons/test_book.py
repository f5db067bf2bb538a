import io
import re

from pypdf import PdfReader

from support import LESSONS, ROOT


def test_the_book(site, browser_tools):
    data = (site / "perceptron-course.pdf").read_bytes()
    assert b"file:" not in data
    book = PdfReader(io.BytesIO(data))
    pages = [" ".join(page.extract_text().split()) for page in book.pages]
    assert not re.search(r"Run Stop|Download the|\\mathbf", " ".join(pages))

    def listed(title):
        return int(re.search(rf"{re.escape(title)} ?(\d+)", " ".join(pages[1:5]))[1])

    for lesson in LESSONS:
        text = (ROOT / f"docs/lessons/{lesson}.md").read_text("utf-8")
        title = re.search("^# (.*)", text, re.MULTILINE)[1]
        assert re.match(rf"[\d ]*Lesson \d {re.escape(title)}", pages[listed(title) - 1])
    assert not any(page.images for page in book.pages[: listed("Beyond XOR")]), "not vectors"
    solved = [n for n, text in enumerate(pages, 1) if "prediction = int(w @ x + b > 0)" in text]
    assert min(solved) >= listed("Hints and solutions")
