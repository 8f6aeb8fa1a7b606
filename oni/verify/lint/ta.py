"""Judging Total Annihilation's fonts, and its texts in each language."""

from pathlib import PurePosixPath

from oni.base.progress import Progress, stepping
from oni.encoding.detection import is_likely_utf8
from oni.errors import OniError, collecting
from oni.fonts.model import code_label
from oni.ta.game import SIDES
from oni.ta.glyph_check import NO_CODE_PAGE
from oni.ta.install import TaFile, TaSource
from oni.ta.text_fonts import TextFonts, fonts_of
from oni.ta.texts import TaText, chosen_languages, languages, text_files, texts_in, texts_of_file
from oni.verify.lint import ta_file_rules, ta_text_rules
from oni.verify.lint.rules import WARNING, Finding, Report
from oni.verify.lint.ta_file_rules import TextFile
from oni.verify.lint.ta_text_rules import Setting

MODULES = ta_file_rules, ta_text_rules


def lint_ta(source: TaSource, report: Report, progress: Progress | None = None) -> None:
    _lint_fonts(source, report)
    _lint_places(source, report)
    judging = _Judging(source, report)
    with collecting(report.errors):
        for language in stepping(chosen_languages(source), progress):
            for copy in text_files(source, language, report.errors):
                with collecting(report.errors):
                    judging.judge(copy, language)
        if source.game and not source.has_texts:
            judging.try_fonts_on(source.game)
    judging.finish()
    if not (report.texts or report.errors):
        with collecting(report.errors):
            _name_empty_files(source, report)


def _name_empty_files(source: TaSource, report: Report) -> None:
    """With no text judged, a clean result would say nothing."""
    for copy in text_files(source, source.language, []):
        found = sorted({text.language for text in texts_of_file(source, copy)})
        reason = f"it has no text in {source.language}, only in {', '.join(found)}"
        report.not_checked(copy.address, reason if found else "it holds no text")


def _lint_fonts(source: TaSource, report: Report) -> None:
    for copy in source.copies(report.errors):
        with collecting(report.errors):
            for code, fault in copy.font.bad_glyphs.items() if copy.is_font else ():
                address, message = f"{copy.address}/{code_label(code)}", f"{fault}; redraw it"
                report.findings.append(Finding("bad-glyph", WARNING, address, message))
            report.fonts += copy.is_font


def _lint_places(source: TaSource, report: Report) -> None:
    """Texts that are not judged because the game would pass them over, which may be news."""
    for copy in source.copies([]):
        if copy.game_path.plain == SIDES and (source.is_one_file or source.is_used(copy)):
            with collecting(report.errors):
                ta_file_rules.RULES.run(TextFile(copy, [], None), copy.address, report)
    for copy in () if source.is_one_file else source.loose:
        if not source.order.is_misplaced(copy, source.language):
            continue
        folder = source.order.folder_for(copy)
        is_beside = PurePosixPath(copy.path.lower()).parent.parent == PurePosixPath(folder).parent
        if source.is_install or copy.is_font or (is_beside and "/" in folder):
            message = f"the game does not read it here; move it to {folder}/"
            report.findings.append(Finding("never-read", WARNING, copy.address, message))
        else:  # it may be part of a mod further down
            report.not_checked(copy.address, f"it is not in {folder}/; lint it or its mod alone")
    for archive in source.archives if source.path.is_dir() and not source.only else ():
        with collecting([]):
            texts = (x for x in source.packed(archive).values() if x.game_path.text_kind)
            if not archive.has_trailer and (first := next(texts, None)):
                message = f"{source.why_skipped(archive)}; pack it again"
                report.findings.append(Finding("never-read", WARNING, first.address, message))


class _Judging:
    def __init__(self, source: TaSource, report: Report) -> None:
        self._source, self._report = source, report
        self._judged: set[tuple[str, str, TextFonts]] = set()
        self._doubts: dict[tuple[TaFile, str], tuple[Setting, dict[str, None]]] = {}

    def judge(self, copy: TaFile, language: str) -> None:
        source, report = self._source, self._report
        file = TextFile(copy, texts_in(source, copy, language), source.choice.language)
        ta_file_rules.RULES.run(file, copy.address, report)
        utf8, known = set(file.utf8), {}
        for text in file.texts:
            kind = text.key if text.capacity else None  # only a unit's texts differ in their fonts
            if kind not in known:
                known[kind] = fonts_of(source, text)
            if (text.address, text.page.codec, known[kind]) in self._judged:
                continue  # an English text that this language falls back on
            self._judged.add((text.address, text.page.codec, known[kind]))
            setting = Setting(
                source, text, known[kind], is_utf8=text in utf8, is_misplaced=text in file.misplaced
            )
            is_whole = ta_text_rules.RULES.run(
                setting, text.address, report, text.line, copy.address
            )
            report.texts[text.address] = is_whole and report.texts.get(text.address, True)
            self._note_doubts(setting)

    def try_fonts_on(self, game: TaSource) -> None:
        """A mod of fonts has no texts, so the game's show what its fonts lack."""
        source, report, order = self._source, self._report, self._source.over_game
        own = [copy for copy in source.copies([]) if copy.is_font]
        files = [copy for copy in order.loaded.values() if copy.game_path.text_kind]
        every = dict.fromkeys([*languages(game), *languages(source)])
        for language in [source.choice.language] if source.choice.language else every:
            for copy in (each for each in files if order.is_used(each, language)):
                with collecting(report.errors):
                    for text in texts_in(source, copy, language):
                        self._try_fonts(text, own)
        for font in () if report.texts else own:
            report.not_checked(font.address, "no text of the game is known to be drawn in it")

    def _try_fonts(self, text: TaText, own: list[TaFile]) -> None:
        fonts, report = fonts_of(self._source, text), self._report
        if not any(each.copy in own for each in fonts.all):
            return
        is_utf8 = is_likely_utf8(text.data)
        setting = Setting(
            self._source, text, fonts, is_utf8=is_utf8, is_misplaced=False, blamed=own
        )
        is_whole = ta_text_rules.GLYPH_RULES.run(setting, text.address, report, text.line)
        report.texts[text.address] = is_whole and report.texts.get(text.address, True)
        self._note_doubts(setting)

    def _note_doubts(self, setting: Setting) -> None:
        try:
            verdicts = setting.wanted
        except OniError:
            return  # the rules have said so
        for font, verdict in verdicts.items():
            if verdict.doubted:
                _, letters = self._doubts.setdefault((font, verdict.page.title), (setting, {}))
                letters |= dict.fromkeys(verdict.page.show(bytes([c])) for c in verdict.doubted)

    def finish(self) -> None:
        """One doubt for each font, not one for each text. A slip is given once, at its text."""
        findings = self._report.findings
        for (font, page), (first, letters) in self._doubts.items():
            doubt = f"{NO_CODE_PAGE}, so in {font.address} these letters of {page} may be wrong"
            message = f"{doubt}, here and later: {' '.join(sorted(letters))}; look at its glyphs"
            address, line = first.text.address, first.text.line
            findings.append(Finding("wrong-glyph", WARNING, address, message, line=line))
        texts = self._report.texts
        placed = {
            (x.address.rsplit("/", 2)[0], x.line, x.problem) for x in findings if x.address in texts
        }
        findings[:] = [x for x in findings if (x.address, x.line, x.problem) not in placed]
