"""A count with its phrase, which is written in the plural and put into the singular for a count of 1."""

import re

_VERBS = {"are": "is", "were": "was", "have": "has", "add": "adds", "repeat": "repeats", "run": "runs"}
_SUBJECT = re.compile(r"(?P<before>(?:new |finished )*)(?P<noun>\w+)s(?P<owns>')?(?=[ ,]|$)")
_OWN_VERB = re.compile(rf"(?P<before>^ ?(?:that |still )?| but | and )(?P<verb>{'|'.join(_VERBS)})\b")


def counted(count: float, phrase: str) -> str:
    """`1 new run that is still going`, from `new runs that are still going`."""
    return f"{count:,} {_singular(phrase) if count == 1 else phrase}"


def _singular(phrase: str) -> str:
    """Only the first noun changes, and the verbs that it governs."""
    subject = ""
    if match := _SUBJECT.match(phrase):
        subject, phrase = match["before"] + match["noun"] + ("'s" if match["owns"] else ""), phrase[match.end() :]
    rest = _OWN_VERB.sub(lambda found: found["before"] + _VERBS[found["verb"]], phrase)
    return subject + re.sub(r"^ of runs\b", " of a run", re.sub(r"\btheir\b", "its", rest))
