"""Rules for the characters of a text: whether the release reads them, and the font draws them."""

import re
from collections.abc import Iterator
from unicodedata import category

from oni.container.instance import Container, FileKind
from oni.encoding.code_pages import (
    ASCII_FORMS,
    MAC_ROMAN,
    WINDOWS_1251,
    WINDOWS_1252,
    ascii_advice,
    escaped,
    quoted,
)
from oni.encoding.detection import accents_advice, saving_advice, stray_utf8, why_another_release
from oni.encoding.releases import Release
from oni.errors import Remedy
from oni.fonts.model import code_label
from oni.fonts.recognition import Lack, Lettering, other_font_advice
from oni.source.oni import OniSource
from oni.verify.lint.context import Context, OniContext
from oni.verify.lint.findings import ERROR, WARNING, Finding
from oni.verify.lint.registry import Rule, Topic, check
from oni.verify.lint.subjects import BoxedText, TextCensus, TextsOfFile

UTF8_TEXT = Rule(
    "utf8-text",
    ERROR,
    Topic.CHARACTERS,
    summary="UTF-8 that the game does not read as such",
    why="The game draws each byte of such a letter by itself, so the player gets garbage."
    " OniSplit stores XML as UTF-8, whatever the file declares.",
)
BAD_PAIR = Rule(
    "bad-pair",
    ERROR,
    Topic.CHARACTERS,
    summary="Under `china`, ASCII or any other byte outside A1 to FE",
    why="That release reads only pairs of bytes, so one stray byte spoils the rest of the text."
    " Retail's `A1 A0` passes.",
)
SWALLOWED_CHARACTER = Rule(
    "swallowed-character",
    ERROR,
    Topic.CHARACTERS,
    summary="A high byte that takes the next byte with it, where the font has no such pair",
    why="The US release reads a high byte as the start of a pair, and draws neither character.",
)
MISSING_GLYPH = Rule(
    "missing-glyph",
    ERROR,
    Topic.CHARACTERS,
    summary="A character that the font lacks in this size and style",
    why="It is not drawn and takes no room. `build` can draw it into Oni's fonts.",
)
WRONG_GLYPH = Rule(
    "wrong-glyph",
    ERROR,
    Topic.CHARACTERS,
    summary="A letter past ASCII whose slot holds another character or a placeholder box",
    why="A font does not say what its slots hold, so Russian in a Latin font comes out as accents.",
)
WINDOWS_TEXT = Rule(
    "windows-text",
    ERROR,
    Topic.CHARACTERS,
    summary="Under `europe`, text that was saved as Windows-1252",
    why="The game reads Mac Roman, so `Café` is drawn as `CafÈ`.",
)
WRONG_RELEASE = Rule(
    "wrong-release",
    WARNING,
    Topic.CHARACTERS,
    summary="No release is named, and over a quarter of the texts (at least three) have high"
    " bytes that are not UTF-8",
    why="They are probably of another release, and would break every rule."
    " They are not checked further.",
)

_REPLACEMENT_CHARACTER = "\ufffd".encode()
_CHINESE_PAIRS = re.compile(rb"(?:[\xa1-\xfe]{2}|\xa1\xa0)*")  # retail has A1 A0, a blank
_WINDOWS_PUNCTUATION = {
    0x85: ("ellipsis", "..."),
    0x91: ("left curly quote", "'"),
    0x92: ("right curly quote", "'"),
    0x93: ("left curly double quote", '"'),
    0x94: ("right curly double quote", '"'),
    0x95: ("bullet", "*"),
    0x96: ("en dash", "-"),
    0x97: ("em dash", "--"),
}
_XML_IS_UTF8 = f"OniSplit stores UTF-8, whatever encoding the XML declares, so {Remedy.BUILD}"


def _is_encoded_for_us(text: BoxedText) -> bool:
    """Return whether oniscope chose its high bytes, so that its author cannot mend those."""
    is_encoded_here = text.stored is not None and text.stored.owner.file.is_encoded_here
    return is_encoded_here and text.release.name == "us"


@check(UTF8_TEXT)
def text_is_not_misread_utf8(text: BoxedText, context: Context) -> Iterator[Finding]:
    if text.data.isascii() or _is_encoded_for_us(text):
        return
    if (found := _first_misread_utf8(text)) is None:
        return
    problem, advice, span = found
    file = text.stored.owner.file if text.stored else None
    if file and file.KIND is FileKind.XML and not file.release:
        advice = _XML_IS_UTF8
    yield context.finding(problem, advice, span=span)


def _first_misread_utf8(text: BoxedText) -> tuple[str, str, range] | None:
    """Return the problem, the advice and the bytes of the first UTF-8 that the game misreads."""
    release = text.release
    if (at := text.data.find(_REPLACEMENT_CHARACTER)) >= 0:
        problem = (
            f"EF BF BD at byte {at}, which OniSplit's XML round trip leaves where an accent was"
        )
        own = "ASCII" if release.name == "us" else release.encoding.title
        return problem, f"retype the letter from the original, in {own}", range(at, at + 3)
    if text.is_misread_utf8 and not release.reads_utf8:
        character = next(each for each in text.data.decode() if not each.isascii())
        at = text.data.index(character.encode())
    elif stray := stray_utf8(text.data, release):
        at, character = stray.start(), stray[0].decode()[0]
    else:
        return None
    stored = character.encode()
    what = (
        f"'{character}' ({stored.hex(' ').upper()})" if character.isprintable() else escaped(stored)
    )
    why, advice = _why_misread(character, text)
    return f"{what} at byte {at} is UTF-8, {why}", advice, range(at, at + len(stored))


def _why_misread(character: str, text: BoxedText) -> tuple[str, str]:
    """Return why the release does not draw a character of UTF-8, and what to do about it."""
    release, unread = text.release, "which this release does not read"
    if release.name == "us":
        return "which the font has no pair for", accents_advice(character)
    if release.reads_utf8:
        plain = ASCII_FORMS.get(character)
        advice = f"write {plain} instead, or {Remedy.ENCODE}" if plain else "replace it"
        return f"but of {len(character.encode())} bytes, and the game reads pairs", advice
    if text.is_misread_utf8:
        return unread, saving_advice(text.data.decode(), release)
    # Only a part of the text is UTF-8, so converting all of it would spoil the rest.
    if release.encoding.lacking(character):
        return unread, f"replace it, as {release.encoding.title} lacks it"
    return unread, f"retype it in {release.encoding.title}"


def _is_explained_as_utf8(text: BoxedText) -> bool:
    return text.is_misread_utf8 or _REPLACEMENT_CHARACTER in text.data


@check(BAD_PAIR)
def chinese_text_is_all_pairs(text: BoxedText, context: Context) -> Iterator[Finding]:
    if not text.release.has_only_pairs or _is_explained_as_utf8(text):
        return
    sound = _CHINESE_PAIRS.match(text.data)
    at = sound.end() if sound else 0
    if not (pair := text.data[at : at + 2]):
        return
    if pair[0] < 0x80:
        pair = pair[:1]
        what, advice = (
            f"'{text.show(at, at + 1)}' at byte {at} is ASCII",
            _full_width_advice(pair[0]),
        )
    elif len(pair) == 1:
        what, advice = f"{pair[0]:#04x} at byte {at} is half a pair", "delete it, or retype the end"
    else:
        what = f"{pair.hex(' ').upper()} at byte {at} is not GB 2312"
        advice = "retype it as a character that GB 2312 has"
    problem = f"{what}, and this release reads only pairs of bytes from A1 to FE"
    yield context.finding(problem, advice, span=range(at, at + len(pair)))


def _full_width_advice(byte: int) -> str:
    if byte in b"[]":
        return "remove the colour codes, and write brackets as the full-width ［ ］"
    if not 0x20 <= byte < 0x7F:
        return "delete it"
    wide = "space (A1 A1)" if byte == 0x20 else f"'{chr(byte + 0xFEE0)}'"
    return f"write the full-width {wide}, and likewise for any other ASCII"


@check(SWALLOWED_CHARACTER)
def draft_for_us_is_ascii(text: BoxedText, context: Context) -> Iterator[Finding]:
    if text.data.isascii() or not (_is_encoded_for_us(text) and (pairs := text.undrawn_pairs)):
        return
    typed = [x for x in dict.fromkeys(text.release.encoding.decode(text.data)) if not x.isascii()]
    advice = [ascii_advice(typed)]
    if not all(ascii_advice([each]) for each in typed):
        advice += [f"{Remedy.NAME_RELEASE} if it is Europe's, or {Remedy.USE_UTF8}"]
    problem = f"the US release draws only ASCII, and not {', '.join(map(quoted, typed))}"
    span = range(pairs[0].offset, pairs[0].end)
    yield context.finding(problem, "; ".join(filter(None, advice)), span=span)


@check(SWALLOWED_CHARACTER)
def pairs_have_glyphs(text: BoxedText, context: Context) -> Iterator[Finding]:
    if text.data.isascii() or not text.release.pairs_high_bytes or _is_explained_as_utf8(text):
        return
    for pair in () if _is_encoded_for_us(text) else text.undrawn_pairs:
        if text.release.reads_utf8 and text.meant_by(pair):
            continue  # it is a real letter, and lacks only its glyph
        span = range(pair.offset, pair.end)
        lead = pair.code >> 8
        what, advice = _explain_lead_byte(lead, text.release)
        following = f"the '{text.show(pair.offset + 1, pair.end)}' after it"
        taken = following if pair.length == 2 else "the text's end, so the game reads on"
        problem = f"{lead:#04x} ({what}) at byte {pair.offset} draws nothing and swallows {taken}"
        yield context.finding(problem, advice, span=span)


def _explain_lead_byte(lead: int, release: Release) -> tuple[str, str]:
    """Return what a lone high byte was probably meant to be, and what to do about it."""
    if release.reads_utf8:
        return "not UTF-8", "save this text as UTF-8"
    shown = release.encoding.show(bytes([lead]))
    what = f"'{shown}' in {release.encoding.title}"
    if release.name != "us":
        return what, "delete it, or write a full-width character"
    if lead in _WINDOWS_PUNCTUATION:
        name, plain = _WINDOWS_PUNCTUATION[lead]
        return f"Windows-1252's {name}; {what}", f"write {plain} instead"
    return what, f"{accents_advice(shown)}; if this is for Europe's release, {Remedy.NAME_RELEASE}"


@check(MISSING_GLYPH)
def characters_have_glyphs(text: BoxedText, context: Context) -> Iterator[Finding]:
    is_ascii = text.data.isascii()
    if not text.is_visible or (not is_ascii and text.is_misread_utf8):
        return
    glyphs, release = text.font.glyphs, text.release
    is_bytewise = release.is_one_byte or (is_ascii and not release.has_only_pairs)
    if is_bytewise and glyphs.keys() >= set(text.data):
        return  # as most texts do
    first_uses = {x.code: x for x in reversed(text.drawn) if x.code not in glyphs}
    lacking = sorted(first_uses.values(), key=lambda character: character.offset)
    groups = [[each] for each in lacking if each.code <= 0xFF]
    # Letters of UTF-8 are one finding, as a whole alphabet may be lacking.
    groups.append([x for x in lacking if x.code > 0xFF and release.reads_utf8 and text.meant_by(x)])
    for first, *others in filter(None, groups):
        shown = text.show(first.offset, first.end)
        what = f"'{shown}' ({code_label(first.code)}, byte {first.offset})"
        what += f" or {' '.join(text.show(x.offset, x.end) for x in others)}" if others else ""
        if first.code == ord("\n"):
            advice = "the game knows no line break, so write a space"
        elif category(text.meant_by(first) or "\0") in ("Cc", "Cs"):  # no face can draw these
            advice = "replace it"
        else:
            advice = f"replace it, or {Remedy.ADD_GLYPHS}"
        problem = f"{text.font_name} has no glyph for {what}, so it takes no room"
        yield context.finding(problem, advice, span=range(first.offset, first.end))


@check(WRONG_GLYPH)
def slots_hold_their_letters(text: BoxedText, context: Context) -> Iterator[Finding]:
    """Report the first wrong letter only, since the same font is the cause of all."""
    release = text.release
    if (
        text.data.isascii()
        or text.is_misread_utf8
        or not (release.is_one_byte or release.reads_utf8)
    ):
        return
    for each in text.first_high_characters:
        if not (letter := text.meant_by(each)):
            continue
        lettering = Lettering.of(text.font)
        if (lack := lettering.lack_at(each.code, letter, release.encoding)) in (
            Lack.BOX,
            Lack.WRONG,
        ):
            what = f"'{text.show(each.offset, each.end)}' (byte {each.offset})"
            kind = "Cyrillic" if lettering.made_for is WINDOWS_1251 else "Latin"
            why = f"is a {kind} font with another character in the slot of {what}"
            why = f"has only a placeholder box for {what}" if lack is Lack.BOX else why
            problem = f"{text.font_name} {why}, so it comes out wrong"
            in_po = "replace it" + f", or {Remedy.USE_UTF8}" * release.is_one_byte
            span = range(each.offset, each.end)
            yield context.finding(problem, other_font_advice(release), in_po=in_po, span=span)
            return


@check(WINDOWS_TEXT)
def texts_are_mac_roman(found: TextsOfFile, context: OniContext) -> Iterator[Finding]:
    release, file = context.release, found.file
    # The test goes by how odd the words look, so it must not doubt bytes that oniscope chose.
    is_mac_roman = release.is_one_byte and release.encoding == MAC_ROMAN
    if not (found.texts and is_mac_roman) or file.is_encoded_here:
        return
    from oni.texts.windows_text import windows_texts  # its patterns are slow to compile

    spoilt = [x for x in windows_texts(found.texts) if x[0].place]
    for text, at in spoilt if spoilt and not _is_from_a_build(file, context.source) else ():
        byte = text.data[at : at + 1]
        what = f"{byte[0]:#04x} at byte {at} is '{WINDOWS_1252.show(byte)}' in {WINDOWS_1252.title}"
        problem = f"{what}, but '{MAC_ROMAN.show(byte)}' in the game's Mac Roman"
        advice = saving_advice(text.data.decode(WINDOWS_1252.codec, "ignore"), release)
        yield context.finding(problem, advice, at=text, span=range(at, at + 1))


def _is_from_a_build(file: Container, source: OniSource) -> bool:
    package = source.stack.layer_of[file].package
    return package is not None and package.was_built_with(file.opened)


@check(WRONG_RELEASE)
def release_suits_the_texts(census: TextCensus, context: OniContext) -> Iterator[Finding]:
    if why := why_another_release(census.legacy, census.total, context.release):
        yield context.finding(why, f"{Remedy.NAME_RELEASE}; until then they are not checked")
