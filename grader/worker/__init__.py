"""Running a student's code. The worker gets inputs and returns plain data; it never sees an expected value.

`client` and `launch` run in the grader. The other modules run in the worker, and import nothing of
`grader` from outside this package, so that a sandbox needs to show it this folder alone.
"""
