"""Grading for marks: a whole class with `grader grade`, or one submission on a platform."""
