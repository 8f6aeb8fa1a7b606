"""Rules for encodings that only many texts together can tell."""

from collections.abc import Iterator

from oni.container.instance import Container
from oni.drafts.draft import Draft
from oni.encoding.detection import is_legacy, release_advice, saving_advice
from oni.encoding.releases import MAC_ROMAN, Encoding
from oni.errors import Remedy
from oni.texts import OniText
from oni.verify.lint.rules import Fault, Rules, Severity
from oni.verify.lint.subjects import Whole

WRONG_RELEASE = "wrong-release"  # keeps the other rules from the texts that it counts
_WINDOWS = Encoding("cp1252", "Windows-1252")
FOREIGN_TEXT = f"texts with high bytes are of an unknown release; {Remedy.NAME_RELEASE}"

RULES = Rules[Whole]()


@RULES.rule(WRONG_RELEASE, Severity.WARNING)
def wrong_release(whole: Whole) -> Iterator[Fault]:
    if advice := release_advice([text.data for text in whole.texts], whole.release):
        first = next(text for text in whole.texts if is_legacy(text.data))
        yield Fault(f"{advice}; until then they are not checked", address=first.address)


def _is_encoded_here(file: Container) -> bool:
    return isinstance(file, Draft) and bool(file.release and file.written)


@RULES.rule("windows-text", Severity.ERROR)
def windows_text(whole: Whole) -> Iterator[Fault]:
    if not (whole.release.is_one_byte and whole.release.encoding == MAC_ROMAN):
        return
    from oni.texts.windows_text import windows_texts  # its patterns are slow to compile

    files: dict[Container, list[OniText]] = {}
    for text in whole.texts:
        files.setdefault(text.owner.file, []).append(text)
    files = {file: texts for file, texts in files.items() if not _is_encoded_here(file)}
    for texts in files.values():
        for text, at in windows_texts(texts):
            if text.place:
                byte = text.data[at : at + 1]
                what = f"{byte[0]:#04x} at byte {at} is '{_WINDOWS.show(byte)}' in {_WINDOWS.title}"
                message = f"{what}, but '{MAC_ROMAN.show(byte)}' in the game's Mac Roman"
                mend = saving_advice(text.data.decode(_WINDOWS.codec, "ignore"), whole.release)
                yield Fault(f"{message}; {mend}", range(at, at + 1), text.address, line=text.line)
