"""Make simulated hand-ins, and give them to the marking page."""

import csv
import io
import zipfile

from playwright.sync_api import expect

from support import press


def work(name, **answers):
    sections = [f"# %% {task.replace('_', '-')}\n{body}\n" for task, body in answers.items()]
    return "\n".join([f"# Work on the perceptron course, format 2\n# Name: {name}\n", *sections])


def zipped(files):
    with zipfile.ZipFile(data := io.BytesIO(), "w", zipfile.ZIP_DEFLATED) as archive:
        for path, content in files.items():
            archive.writestr(path, content)
    return data.getvalue()


def hand_in(page, files):
    contents = {n: c if isinstance(c, bytes) else c.encode() for n, c in files.items()}
    page.set_input_files(
        "#files", [{"name": n, "mimeType": "text/plain", "buffer": c} for n, c in contents.items()]
    )


def wait_for_marks(page, count):
    status = page.locator("#marker [role=status]")
    expect(status).to_have_text(f"Finished: {count} of {count} hand-ins.", timeout=240_000)


def finish(page, count):
    """The rows of the CSV, by file."""
    wait_for_marks(page, count)
    with page.expect_download() as saved:
        press(page, "Download CSV")
    rows = csv.DictReader(io.StringIO(saved.value.path().read_text("utf-8-sig")))
    return {row["File"]: row for row in rows}
