"""What a build is called, where it is published, and the outside tools that it needs."""
