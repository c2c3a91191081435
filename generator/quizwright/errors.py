"""Every failure that a user can cause, each with a message that names the way out."""

from collections.abc import Collection, Iterable


class QuizwrightError(Exception):
    """The job failed. The message is complete without a traceback."""


class UsageError(QuizwrightError):
    """The request itself is wrong: an unknown name, a bad value or too large a job."""


class InputError(UsageError):
    """Values that a template's inputs cannot take."""


class TemplateError(QuizwrightError):
    """A fault in a template's Python or text."""


class CertificateError(TemplateError):
    """The second route disagrees with a key."""


class OutputError(QuizwrightError):
    """A file cannot be written."""


def require_choice(what: str, value: str, known: Collection[str]) -> None:
    if value not in known:
        raise UsageError(f"There is no {what} '{value}'.{suggestion(str(value), known)}")


def suggestion(name: str, known: Iterable[str], otherwise: str = "") -> str:
    """A sentence to append to an "unknown name" message, with its leading space."""
    from difflib import get_close_matches

    names = {known_name.lower(): known_name for known_name in known}
    if close := get_close_matches(name.lower(), names, n=1):
        return f" Did you mean '{names[close[0]]}'?"
    return f" {otherwise or 'Choose from: ' + (', '.join(names.values()) or 'none') + '.'}"
