"""Stage three: weave the results into Markdown, and make the other outputs from MkDocs' HTML."""
