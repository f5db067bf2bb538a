"""Stage one: Markdown becomes a `Lesson`, and the pages together a `Course`."""
