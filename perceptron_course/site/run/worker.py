"""The process that runs one page: its steps come in on stdin, and JSON lines go out on stdout."""

import json
import os
import sys
import tempfile

from .session import replies


def main() -> None:
    steps = json.load(sys.stdin)
    with (
        os.fdopen(os.dup(1), "w", buffering=1) as pipe,
        tempfile.TemporaryFile(buffering=0) as printed,
    ):
        # Capture below Python, so that a child process's or a C library's output counts too.
        os.dup2(printed.fileno(), 1)
        os.dup2(printed.fileno(), 2)
        for reply in replies(steps, printed):
            print(json.dumps(reply), file=pipe)


if __name__ == "__main__":
    main()
    os._exit(0)  # Unloading the libraries would only keep the author waiting.
