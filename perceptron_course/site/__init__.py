"""The build. MkDocs enters through `plugin.py`. None of this is sent to the browser."""
