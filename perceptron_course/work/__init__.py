"""What a student hands in: the file of "Download my work", or a lesson's notebook."""
