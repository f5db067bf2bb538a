"""Stage two: each `Step` of a lesson gets a `Result`."""
