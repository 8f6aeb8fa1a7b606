"""Rules for how a text is stored: its field, and the state that it asks for."""

from collections.abc import Iterator
from typing import NamedTuple

from oni.fonts.model import size_and_style
from oni.texts import OniText
from oni.verify.lint.rules import Fault, Rules, Severity
from oni.verify.lint.text_rules import Setting


class Stored(NamedTuple):
    text: OniText
    setting: Setting


RULES = Rules[Stored]()


@RULES.rule("unterminated", Severity.ERROR)
def unterminated(stored: Stored) -> Iterator[Fault]:
    if stored.text.is_unterminated:
        size = len(stored.text.data)
        message = f"fills all {size} bytes of its field, with no NUL to end it"
        yield Fault(f"{message}; cut it to {size - 1} bytes or split it", range(size - 1, size))


@RULES.rule("empty-string", Severity.WARNING)
def empty_string(stored: Stored) -> Iterator[Fault]:
    text = stored.text
    if text.string and text.place and not text.data:
        space = "full-width space (A1 A1)" if stored.setting.release.leads(0x20) else "space"
        yield Fault(f"an empty string takes no room; type one {space} for a blank line")


@RULES.rule("font-fallback", Severity.WARNING)
def font_fallback(stored: Stored) -> Iterator[Fault]:
    text = stored.text
    if text.place is None:
        return
    font, state = stored.setting.font, stored.setting.box.state
    if (font.size, font.style) != (state.size, state.style):
        # Said once, where the font was asked for, and not again for each text that inherits it.
        own = "string" in (state.origins[field] for field in ("family", "style", "size"))
        inherited = text.address.rsplit("/", 2)[0] if text.page else text.owner.address
        message = f"{state.family_name} has no {size_and_style(state.size, state.style)}"
        mend = f"so the game draws {font.name}; ask for that, or add the font"
        yield Fault(f"{message}, {mend}", address=text.address if own else inherited)
