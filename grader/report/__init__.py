"""Showing things to people. Every report of a check is a function of one `grader.result.Report`."""
