"""Stage two: each `Step` of a page gets a `Result`."""
