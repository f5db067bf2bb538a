"""Check a saved answer: `python -m perceptron_course and my_answer.py`."""

import sys

from .terminal import main

if __name__ == "__main__":
    sys.exit(main())
