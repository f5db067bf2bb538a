"""Judge an answer to a coding exercise. `judging` gives every verdict, wherever it is asked."""
