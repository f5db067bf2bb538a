"""Stage three: a lesson and its results become a page, a notebook, a chapter or slides."""
