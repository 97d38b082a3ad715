"""`grader view`. Only `window` knows of pygame: the rest is plain state that a test can drive."""
