"""The grader: runs solutions, judges them against the goldens, and reports."""
