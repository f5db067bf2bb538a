"""Where a link that names a source file leads, in each kind of output."""

from collections.abc import Callable
from dataclasses import dataclass
from urllib.parse import urljoin, urlsplit

from mkdocs.structure.files import Files
from mkdocs.utils import get_relative_url

from .read.course import target_of

Address = Callable[[str], str]


@dataclass
class Addresses:
    """`home` is the site's public address, or "" if it has none."""

    files: Files
    home: str

    def url(self, path: str) -> str:
        file = self.files.get_file_from_path(path)
        return file.url if file else ""

    def relative(self, source: str, shown_on: str) -> Address:
        """For links typed in the file `source` and shown on the page made of `shown_on`."""
        convert = self._from(source, lambda url: get_relative_url(url, self.url(shown_on)))
        return lambda link: link if source == shown_on and link[:1] == "#" else convert(link)

    def public(self, source: str) -> Address:
        """For a notebook or a book, which is read away from the site."""
        return self._from(source, lambda url: self.home and urljoin(self.home, url))

    def _from(self, source: str, place: Address) -> Address:
        def convert(link: str) -> str:
            url, fragment = self.url(target_of(link, source)), urlsplit(link).fragment
            return place(f"{url}#{fragment}" if fragment else url) if url else link

        return convert
