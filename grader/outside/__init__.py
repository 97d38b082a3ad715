"""Judging pictures from renderers outside the course: `grader compare`, and the pytest fixture."""
