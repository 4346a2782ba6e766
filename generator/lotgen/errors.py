"""Defines the failures that are reported to users in words, never as a traceback."""


class LotgenError(Exception):
    """A check failed or a day could not be made."""

    exit_code = 1


class InputError(LotgenError):
    """A command was called wrongly, or its input cannot be read."""

    exit_code = 2


class DayError(LotgenError):
    """One day cannot be made. Other days are unaffected."""


class AuditError(LotgenError):
    """CP-SAT did not confirm the ladder, so no result of this run can be trusted."""


class InvalidFileError(LotgenError):
    """A signed file fails a check."""
