"""Check the port at once. MkDocs would report that it is in use only after the first build."""

import errno
import socket

from click import ClickException


def require_free(host: str, port: int) -> None:
    """Call this before the first build only: after it, the port is in use by us."""
    if not (error := _refusal(host, port)):
        return
    if error.errno == errno.EADDRINUSE:
        problem = f"Port {port} is in use, perhaps by another copy of the course."
    else:
        problem = f"Cannot serve at {host}:{port}: {error.strerror}."
    other = next((other for other in range(8000, 8100) if not _refusal("127.0.0.1", other)), 8100)
    raise ClickException(
        f"{problem} Choose another port, with one of:\n"
        f"  make serve PORT={other}\n"
        f"  mkdocs serve --dev-addr 127.0.0.1:{other}\n"
        f"  perceptron-course DIR --port {other}"
    )


def _refusal(host: str, port: int) -> OSError | None:
    family = socket.AF_INET6 if ":" in host else socket.AF_INET
    try:
        socket.create_server((host, port), family=family).close()
    except OSError as error:
        return error
    except OverflowError:
        return OSError(errno.EINVAL, "a port is at most 65535")
    return None
