"""Stage one: find what the course adds to a page's Markdown. MkDocs renders the rest."""
