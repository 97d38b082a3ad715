"""Reports. Each is a function of one `grader.result.Report`."""
