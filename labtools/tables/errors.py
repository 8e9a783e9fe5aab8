"""The pieces that error messages are made of, and the way they reach a student."""

import difflib
import functools
import inspect
import traceback
from collections.abc import Callable, Iterable, Sequence
from typing import ParamSpec, TypeVar

Arguments = ParamSpec("Arguments")
Result = TypeVar("Result")


def short_traceback(function: Callable[Arguments, Result]) -> Callable[Arguments, Result]:
    """Drop our own frames from the errors that we raise, so the student's line stays in sight."""

    @functools.wraps(function)
    def labtools_call(*args: Arguments.args, **kwargs: Arguments.kwargs) -> Result:
        try:
            return function(*args, **kwargs)
        except (ValueError, TypeError, OSError) as error:
            if not raised_by_labtools(error):
                raise
            problem = error.with_traceback(None)
        if advice := advice_on_names(function, len(args)):
            problem = TypeError(f"{problem}.\n{advice}")
        raise problem from None  # The cause is in the line above this box; the fix is below.

    return labtools_call


def raised_by_labtools(error: Exception) -> bool:
    frames = traceback.walk_tb(error.__traceback__)
    return all(frame.f_globals.get("__name__", "").startswith("labtools.") for frame, _ in frames)


def advice_on_names(function: Callable[..., object], given: int) -> str:
    """What to do if more arguments were given by position than the function takes that way."""
    spec = inspect.getfullargspec(function)
    if given <= len(spec.args) or spec.varargs or not spec.kwonlyargs:
        return ""
    return f"Give {listed(spec.kwonlyargs, 10)} by name, as in {spec.kwonlyargs[0]}=..."


def likely_cause(value: object) -> str:
    """A sentence on how a blank, or nothing at all, comes to be where a value should be."""
    if value is ...:
        return " A blank (...) in an earlier cell has not been filled in."
    if value is None:
        return " None comes from a function with no return, or from .show() or print."
    return ""


def listed(items: Iterable[object], most: int = 5) -> str:
    """Items as a phrase: "4, 17 and 90", or "1, 2, 3, 4, 5 and 12 more"."""
    words = [str(item) for item in items]
    if len(words) > most + 1:
        words[most:] = [f"{len(words) - most:,} more"]
    return " and ".join(filter(None, [", ".join(words[:-1]), *words[-1:]]))


def quoted(items: Iterable[object], most: int = 5) -> str:
    """Like `listed`, with each item in quotes."""
    return listed((repr(str(item)) for item in items), most)


def counted(count: int, noun: str) -> str:
    """ "1 row", or "3 rows"."""
    return f"{count:,} {noun}{'' if count == 1 else 's'}"


def suggestion(word: str, choices: Sequence[str]) -> str:
    """A question that offers the nearest spelling among the choices, if any is near."""
    by_lowercase = {choice.lower(): choice for choice in choices}
    near = difflib.get_close_matches(word.lower(), by_lowercase, n=1)
    return f" Did you mean {by_lowercase[near[0]]!r}?" if near else ""
