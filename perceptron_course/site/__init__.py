"""The build. MkDocs enters through `plugin.py`. None of this is sent to the browser."""

from pathlib import Path

# The course around this package. The plugin uses the folder of mkdocs.yml instead, since it may
# be installed from a wheel and be building a copy.
ROOT = Path(__file__).parents[2]
