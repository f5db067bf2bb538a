"""A verdict does not depend on the version of NumPy. The browser's is tried with the lessons."""

import json
import sys

import pytest
from checker.stock import BY_VERSION, DEPRECATED, FIT, SAMPLE
from tools import unavailable

from perceptron_course import check_source
from support import ROOT, call, succeed

COLAB = "2.1.3"
COLUMN = FIT.replace("w @ x + b", "w @ x.reshape(-1, 1) + b")
JUDGE = """
import json, numpy, pathlib
from perceptron_course import check_source
verdicts = [check_source(*answer) for answer in json.loads(pathlib.Path("answers").read_text())]
print(json.dumps([numpy.__version__, [[v.passed, v.message] for v in verdicts]]))
"""


@pytest.mark.parametrize(("line", "source"), BY_VERSION.items(), ids=list(BY_VERSION))
def test_only_what_the_browsers_numpy_has_removed_is_an_error(line, source):
    assert check_source("boundary", source).passed == (line in DEPRECATED)


@pytest.mark.skipif(sys.version_info >= (3, 14), reason=f"NumPy {COLAB} needs an older Python.")
def test_colabs_numpy_gives_the_verdicts_of_this_one(tmp_path):
    install = ["pip", "install", "--only-binary=:all:", "--no-compile", "--target=old"]
    if call(sys.executable, "-m", *install, f"numpy=={COLAB}", cwd=tmp_path).returncode:
        unavailable(f"The checker was not tried on NumPy {COLAB}, which could not be fetched.")
    answers = [("and", FIT), ("and", COLUMN), *(("boundary", s) for s in BY_VERSION.values())]
    answers += SAMPLE
    (tmp_path / "answers").write_text(json.dumps(answers))
    script = f"import sys; sys.path[:0] = ['old', {str(ROOT)!r}]{JUDGE}"
    version, there = json.loads(
        succeed(sys.executable, "-c", script, cwd=tmp_path).splitlines()[-1]
    )
    here = [check_source(*answer) for answer in answers]
    assert version == COLAB and (here[0].passed, here[1].passed) == (True, False)
    assert there == [[verdict.passed, verdict.message] for verdict in here]
