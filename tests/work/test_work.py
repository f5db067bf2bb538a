import shutil
from pathlib import Path

from support import succeed


def test_the_formats_of_saved_work(browser_tools):
    """`browser_tools` vouches for npm, and so for Node."""
    succeed(shutil.which("node"), "--test", "work.test.js", cwd=Path(__file__).parent)
