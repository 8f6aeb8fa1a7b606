"""Running the checks over Total Annihilation's fonts, and over its texts in each language."""

from contextlib import suppress

from oni.base.progress import Progress, stepping
from oni.errors import OniError, collecting
from oni.ta.file import TaFile
from oni.ta.game import SIDES, TextKind
from oni.ta.install import TaSource
from oni.ta.text_fonts import TextFonts, fonts_of
from oni.ta.texts import TaText, chosen_languages, languages, text_files, texts_in, texts_of_file
from oni.verify.lint.findings import Location
from oni.verify.lint.report import Report
from oni.verify.lint.steps import prefer_placed
from oni.verify.lint.ta_subjects import (
    DoubtedLetters,
    OwnTextInFonts,
    TaContext,
    TextFile,
    TextInFonts,
    TranslatedCaption,
    location_of,
)


def lint_ta(source: TaSource, progress: Progress | None = None) -> Report:
    """Judge a source's files, and its texts in the chosen language or else in each."""
    judge = _TaJudge(source)
    report = judge.context.report
    judge.judge_files()
    with collecting(report.errors):
        for language in stepping(chosen_languages(source), progress):
            for file in text_files(source, language, report.errors):
                with collecting(report.errors):
                    judge.judge_texts(file, language)
            judge.judge_game_screens(language)
        if source.game and not source.has_texts:
            judge.judge_fonts_by_texts_of(source.game)
    judge.judge_doubted_letters()
    judge.note_rest_of_mod()
    if not (judge.has_met_words or report.errors):
        with collecting(report.errors):
            judge.explain_files_without_texts()
    report.findings = prefer_placed(report.findings)
    return report


class _TaJudge:
    """Judges one source, and each of its texts only once for each set of fonts."""

    def __init__(self, source: TaSource) -> None:
        self._source, self._report = source, Report()
        self.context = TaContext(source, self._report)
        self._judged: set[tuple[str, str, TextFonts]] = set()  # address, code page and fonts
        self._judged_files: set[TaFile] = set()
        self.has_met_words = False  # other than the English of screens, maps and features
        self._doubts: dict[tuple[TaFile, str], tuple[DoubtedLetters, Location]] = {}

    def judge_files(self) -> None:
        source, report = self._source, self._report
        for file in source.copies(report.errors):
            where = Location(file.address)
            self.context.run(file, where)
            with collecting([]):  # the checks have named a font that cannot be read
                report.fonts += file.is_font and file.font is not None
            # The sides' file holds no text, but names the fonts that draw some.
            if file.game_path.plain == SIDES and (source.is_one_file or source.is_used(file)):
                self.context.run(TextFile(file, [], None), where)
        for pack in source.packs:
            self.context.run(pack, Location(pack.address))
        for archive in source.archives:
            self.context.run(archive, Location(archive.path.name))

    def judge_texts(self, file: TaFile, language: str) -> None:
        """Judge a file as the game reads it in one language."""
        source = self._source
        if file.why_unreadable_screen:
            return
        texts = texts_in(source, file, language)
        # What Translate.tdf words is judged there, but for how it fits its gadget.
        subject = TextFile(file, [x for x in texts if not x.rendering], source.options.language)
        if not (subject.is_looked_up and file in self._judged_files):
            self._judged_files.add(file)
            self.context.run(subject, Location(file.address))
        self._judge_captions(texts, is_own_screen=True)
        self.has_met_words |= any(text.rendering or not text.phrase for text in texts)
        fonts_by_key: dict[object, TextFonts] = {}
        for text in subject.texts:
            if text.font_paths and text.data == text.english:
                self._report.texts[text.address] = True  # it is judged in its screen
                continue
            key = text.key if text.place is TextKind.UNIT else text.font_paths
            fonts = fonts_by_key.get(key) or fonts_by_key.setdefault(key, fonts_of(source, text))
            # A language may fall back on an English text that has been judged already.
            if (identity := (text.address, text.page.codec, fonts)) not in self._judged:
                self._judged.add(identity)
                self._judge_text(OwnTextInFonts(text, fonts, is_misfiled=text in subject.misfiled))

    def judge_game_screens(self, language: str) -> None:
        """Judge the source's own translations in the screens of its game."""
        source, book = self._source, self._source.phrasebook
        if not self.context.is_own(book.translations_file(language)):
            return
        screens = [x for x in book.files(language) if x.game_path.text_kind is TextKind.SCREEN]
        if not screens:
            self._report.caveats.add("no screen is at hand, so no caption's width is checked")
        for file in (each for each in screens if not self.context.is_own(each)):
            with suppress(OniError):  # the game's own damage is not the mod's
                self._judge_captions(texts_in(source, file, language), is_own_screen=False)

    def _judge_captions(self, texts: list[TaText], *, is_own_screen: bool) -> None:
        for text in (each for each in texts if each.rendering):
            is_checked = True
            if text.mounting and text.rendering:
                caption = TranslatedCaption(text, text.mounting, text.rendering, is_own_screen)
                is_checked = self.context.run(caption, self.context.place_of(caption))
            if is_own_screen:
                self._report.texts[text.address] = is_checked

    def judge_fonts_by_texts_of(self, game: TaSource) -> None:
        """Judge a mod of fonts alone, by the game's texts that they would draw."""
        source, report, order = self._source, self._report, self._source.over_game
        own = [file for file in source.copies([]) if file.is_font]
        files = [file for file in order.loaded.values() if file.game_path.text_kind]
        every = dict.fromkeys([*languages(game), *languages(source)])
        for language in [source.options.language] if source.options.language else every:
            for file in (each for each in files if order.is_used(each, language)):
                with collecting(report.errors):
                    for text in (x for x in texts_in(source, file, language) if not x.rendering):
                        fonts = fonts_of(source, text)
                        if any(each.copy in own for each in fonts.all):
                            self._judge_text(TextInFonts(text, fonts, mod_fonts=own))
        for font in () if report.texts else own:
            self._note_not_checked(font, "no text of the game is known to be drawn in it")

    def note_rest_of_mod(self) -> None:
        """Say so if a mod's screen or its translations were opened without the other."""
        source = self._source
        is_in_mod = source.root.resolve().name.lower() in ("guis", "gamedata")
        if is_in_mod and not (
            source.game and source.root.resolve().parent.samefile(source.game.root)
        ):
            self._report.caveats.add("the rest of its mod is not read; for that, lint its folder")

    def _judge_text(self, subject: TextInFonts) -> None:
        texts, address = self._report.texts, subject.text.address
        where = location_of(subject.text)
        is_checked = self.context.run(subject, where) and not subject.text.copy.pack
        texts[address] = is_checked and texts.get(address, True)
        with suppress(OniError):  # the checks have named a font that cannot be read
            for font, (_, page, _, doubted) in subject.reported_checks.items():
                if doubted:
                    first = DoubtedLetters(font, page, set()), where
                    doubts, _ = self._doubts.setdefault((font, page.title), first)
                    doubts.letters.update(page.show(bytes([code])) for code in doubted)

    def judge_doubted_letters(self) -> None:
        """Report each font's doubted letters once, at the first text that has any."""
        for doubts, where in self._doubts.values():
            self.context.run(doubts, where)

    def explain_files_without_texts(self) -> None:
        """Say why no text was judged, since a clean result would then mean nothing."""
        language = self._source.language
        for file in text_files(self._source, language, []):
            if file.why_unreadable_screen or (file.game_path.is_looked_up and self._report.texts):
                continue
            found = sorted({text.language for text in texts_of_file(self._source, file)})
            reason = f"it has no text in {language}, only in {', '.join(found)}"
            self._note_not_checked(file, reason if found else "it holds no text")

    def _note_not_checked(self, file: TaFile, reason: str) -> None:
        self._report.add(self.context.not_checked(reason, at=Location(file.address)))
