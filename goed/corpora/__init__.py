"""What is heard: readers, streams and the built-in input."""
