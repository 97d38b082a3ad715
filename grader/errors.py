"""Faults that are not the student's. Each ends a command with one message and exit status 2."""


class GraderError(Exception):
    """The command cannot do its job. The message names the cause and, where there is one, the mend."""


class GoldenError(GraderError):
    """A golden is missing, corrupt, or in a format newer than this release."""


class WorkerError(GraderError):
    """The process that runs solutions could not start."""
