"""Rules for colour codes."""

import re
import unicodedata
from collections.abc import Iterator

from oni.container.instance import Instance
from oni.texts import OniText, texts_of
from oni.typeset.layout import CODE, CODE_LETTERS, CODE_NAMES, code_letters, stretches
from oni.verify.lint.context import Context, OniContext
from oni.verify.lint.findings import WARNING, Finding
from oni.verify.lint.registry import Rule, Topic, check
from oni.verify.lint.subjects import BoxedText, Replacement

BAD_COLOUR_CODE = Rule(
    "bad-colour-code",
    WARNING,
    Topic.STRINGS,
    summary="Brackets that eat letters or vanish, an unknown letter, or a code that is left open",
    why="The game never draws a square bracket, and takes the letters after `[` as colours."
    " A code is written as in `[r.red words]`, with one of the letters b, c, g, l, o, r, u and y.",
)
LOST_COLOUR = Rule(
    "lost-colour",
    WARNING,
    Topic.STRINGS,
    summary="A colour that the game's text has and the mod's lacks",
    why="Colours mark the words that matter to the player. On a page, any string may have it.",
)

# Cyrillic and Greek letters that look like those of the codes.
_LOOKALIKES = dict(zip("ьсϲԍӏоοгυиуγ", "bccglooruuyy", strict=True))
_ONLY_SOUND_CODES = re.compile(rb"(?:[^][]++|\[[%s]\.[^][\0]*+\])*+" % CODE_LETTERS.encode())


@check(BAD_COLOUR_CODE)
def codes_are_well_formed(text: BoxedText, context: Context) -> Iterator[Finding]:
    if (
        text.data.isascii()
        and not text.release.has_only_pairs
        and _ONLY_SOUND_CODES.fullmatch(text.data)
    ):
        return  # as most texts do
    characters = text.release.characters(text.data)
    letters = code_letters(characters)
    opened: range | None = None
    for match in CODE.finditer(letters):
        span = range(characters[match.start()].offset, characters[match.end() - 1].end)
        if match[0] != b"]":
            after = characters[match.end() : match.end() + 2]
            following = "".join(text.meant_by(each) or "?" for each in after)
            yield from _judge_opening(match, following, span, context)
        elif opened is None:
            problem = f"the ] at byte {span.start} closes no code and is never drawn"
            yield context.finding(problem, "use ( ) in text", span=span)
        opened = None if match[0] == b"]" else span
    if opened is not None:
        problem = f"the code at byte {opened.start} is left open"
        yield context.finding(problem, "close it with ]", span=opened)


def _judge_opening(
    code: re.Match[bytes], following: str, span: range, context: Context
) -> Iterator[Finding]:
    """Check that a `[` is followed by one colour letter and a dot."""
    eaten, at = code["letters"].decode(), f"at byte {span.start}"
    if len(eaten) > 1 or (eaten and not code["dot"]):
        advice = f"write [{eaten[0]}.text] for a colour, or ( ) in text"
        yield context.finding(f"the [ {at} eats '{eaten}' as a colour code", advice, span=span)
    elif not eaten and (latin := _LOOKALIKES.get(following[:1].lower())) and following[1:] == ".":
        script = unicodedata.name(following[0]).partition(" ")[0].title()
        problem = f"the code's letter {at} is a {script} {following[0]}, so '{following}' is drawn"
        yield context.finding(problem, f"it must be the Latin {latin}", span=span)
    elif not eaten and following[1:] == "." and following[0].isalpha():
        problem = f"'{following[0]}' {at} is no colour letter, so '{following}' is drawn"
        with_letter = range(span.start, span.stop + 2)
        yield context.finding(problem, f"use one of {CODE_LETTERS}", span=with_letter)
    elif not eaten:
        problem = f"the [ {at} sets no colour and is never drawn"
        yield context.finding(problem, "use ( ) in text", span=span)


@check(LOST_COLOUR)
def colours_are_kept(new: Replacement, context: OniContext) -> Iterator[Finding]:
    def colours(text: OniText) -> set[str]:
        return {code for _, code in stretches(text.data, context.release) if code}

    originals = _drawn_by_part(new.original) if new.original else {}
    moves = context.source.stack.moves_in(new.instance.file)
    own = _drawn_by_part(new.instance) if any(b"[" in x.data for x in originals.values()) else {}
    firsts = {moves.origin_of(part): own[part] for part in reversed(own)}
    for part, old in originals.items():
        if (
            b"[" in old.data
            and (text := firsts.get(part))
            and (lost := colours(old) - colours(text))
        ):
            # A page's words may have moved to another of its strings.
            page = f"{part.partition('/')[0]}/"
            same_page = (
                x for at, x in own.items() if x.page and moves.origin_of(at).startswith(page)
            )
            for code in sorted(lost.difference(*map(colours, same_page))):
                problem = f"the game's text has words in {CODE_NAMES[code]}, and this has none"
                yield context.finding(problem, f"write [{code}.words] round them", at=text)


def _drawn_by_part(owner: Instance) -> dict[str, OniText]:
    return {text.part.lower(): text for text in texts_of(owner) if text.place}
