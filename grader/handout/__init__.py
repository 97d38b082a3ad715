"""The student's copy of a course: making it, and bringing it up to date."""
