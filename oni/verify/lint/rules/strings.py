"""Rules for how a text is stored: its field, and the font that it asks for."""

from collections.abc import Iterator

from oni.fonts.model import size_and_style
from oni.verify.lint.context import OniContext
from oni.verify.lint.findings import ERROR, WARNING, Finding
from oni.verify.lint.registry import Rule, Topic, check
from oni.verify.lint.rules.drafts import explain_lost_space, lost_spaces
from oni.verify.lint.subjects import StoredText

UNTERMINATED = Rule(
    "unterminated",
    ERROR,
    Topic.STRINGS,
    summary="A text that fills its field, with no NUL to end it",
    why="The game reads on into whatever follows.",
)
EMPTY_STRING = Rule(
    "empty-string",
    WARNING,
    Topic.STRINGS,
    summary="An empty string on a page",
    why="It takes no room. A blank line is a string of one space.",
)
FONT_FALLBACK = Rule(
    "font-fallback",
    WARNING,
    Topic.FONTS,
    summary="A size or style that the family lacks",
    why="The game draws the nearest font that the family has.",
)


@check(UNTERMINATED)
def text_ends_in_its_field(stored: StoredText, context: OniContext) -> Iterator[Finding]:
    if (text := stored.text).is_unterminated:
        size = len(text.data)
        yield context.finding(
            f"fills all {size} bytes of its field, with no NUL to end it",
            f"cut it to {size - 1} bytes{' or split it' * bool(text.string)}",
            span=range(size - 1, size),
        )


@check(EMPTY_STRING)
def string_is_not_empty(stored: StoredText, context: OniContext) -> Iterator[Finding]:
    text = stored.text
    if text.data or not (text.string and text.place):
        return
    problem = "an empty string takes no room"
    if element := lost_spaces(text.owner.file).get(text.line or 0):
        cause, advice = explain_lost_space(element)
        yield context.finding(f"{problem}, and {cause}", advice)
    else:
        space = "full-width space (A1 A1)" if context.release.leads(ord(" ")) else "space"
        yield context.finding(problem, f"type one {space} for a blank line")


@check(FONT_FALLBACK)
def family_has_the_font(stored: StoredText, context: OniContext) -> Iterator[Finding]:
    text, boxed = stored
    if text.place is None:
        return
    font, state = boxed.font, boxed.box.state
    if (font.size, font.style) == (state.size, state.style):
        return
    # It is said once, where the font was asked for, and not for each text that inherits it.
    is_own = "string" in (state.origins[field] for field in ("family", "style", "size"))
    page = text.part.partition("/")[0] if text.page else ""
    lacks = f"{state.family_name} has no {size_and_style(state.size, state.style)}"
    yield context.finding(
        f"{lacks}, so the game draws {font.name}",
        "ask for that, or add the font",
        at=text if is_own else context.locate(text.owner, page),
    )
