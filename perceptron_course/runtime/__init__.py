"""Run a page's steps and a reader's code, in the same way for the build and the browser."""
