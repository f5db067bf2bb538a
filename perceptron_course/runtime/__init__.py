"""Run a page's steps and a reader's code, in the same way for the build and the browser."""

# The kinds of step whose code is on the page. Such code never sees the names of the other kinds.
VISIBLE = ("shown", "figure", "table")
