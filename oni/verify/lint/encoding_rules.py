"""Rules for encodings that only many texts together can tell."""

from collections.abc import Iterator

from oni.errors import Remedy
from oni.texts.wrong_encoding import is_legacy, release_advice
from oni.verify.lint.rules import Fault, Rules, Severity
from oni.verify.lint.subjects import Whole

WRONG_RELEASE = "wrong-release"  # keeps the other rules from the texts that it counts


FOREIGN_TEXT = f"texts with high bytes are of an unknown release; {Remedy.NAME_RELEASE}"

RULES = Rules[Whole]()


@RULES.rule(WRONG_RELEASE, Severity.WARNING)
def wrong_release(whole: Whole) -> Iterator[Fault]:
    if advice := release_advice([text.data for text in whole.texts], whole.release):
        first = next(text for text in whole.texts if is_legacy(text.data))
        yield Fault(f"{advice}; until then they are not checked", address=first.address)
