"""The cards of Oni's texts, each paired with the game's where there is a mod."""

from collections import Counter
from collections.abc import Container, Iterator, Sequence
from contextlib import suppress
from functools import partial
from itertools import groupby
from typing import NamedTuple

from numpy import array_equal

from oni import templates
from oni.base.address import address_of
from oni.container.instance import Instance
from oni.container.loose import OniFile
from oni.encoding.code_pages import printable
from oni.encoding.releases import Release
from oni.errors import OniError
from oni.export.pictures import picture_of
from oni.export.report.cards import Card, FontCard, GameCards, Painting, Passage
from oni.export.report.font_cards import font_card
from oni.query.askers import askers, is_always_shown
from oni.query.locate import page_at
from oni.query.showing import Showing, showing, shows_all_at_once
from oni.source.oni import OniSource
from oni.templates.dialogs import Dialog
from oni.templates.fonts import Family
from oni.templates.places import Place
from oni.texts import OniText, all_texts, texts_of
from oni.translation.applying import Share, has_words
from oni.translation.drafting import translation_of
from oni.translation.translated import Translated
from oni.typeset.panels import set_alone, set_page


class _Original(NamedTuple):
    """The instance that one of the mod's replaces, with the source that draws it."""

    source: OniSource
    owner: Instance
    texts: dict[str, OniText]  # by part


def oni_cards(source: OniSource, release: Release, levels: Sequence[int]) -> GameCards:
    """Return a card for all that the player sees. The Mac's follow where they differ."""
    first, *others = [source] if source.chosen_platform else source.on_each_platform()
    maker = _CardMaker(first, release, levels)
    cards, fonts = list(maker.cards()), list(maker.fonts())
    known = set(map(_content, cards))
    for view in others:
        for card in _CardMaker(view, release, levels, known).cards():
            card.platform = view.stack.platform
            cards.append(card)
    return GameCards(cards, fonts, maker.shares())


def _content(card: Card) -> tuple[str, ...]:
    return card.address, *(passage.text for passage in card.passages)


def _group_of(level: int | None) -> str:
    return "every level" if level is None else f"level {level}"


class _CardMaker:
    def __init__(
        self,
        source: OniSource,
        release: Release,
        levels: Sequence[int],
        known: Container[tuple[str, ...]] = (),
    ) -> None:
        self._source, self._release, self._levels = source, release, levels
        self._known = known  # the contents of another platform's cards, which are not made again
        self._game, self._translation = source.without_mod, translation_of(source)
        self._references = askers(source)
        # By each original's level and address.
        self._is_done: dict[tuple[int | None, str], bool] = {}

    def cards(self) -> Iterator[Card]:
        source = self._source
        files = [*source.files, *(source.game_files if self._game else ())]
        wanted = [x for x in files if source.is_read(x) and self._is_wanted(x.level)]
        texts = all_texts(sorted(wanted, key=lambda file: file.level or 0), [])
        for owner, group in groupby(texts, lambda text: text.owner):
            if source.stack.is_used(owner) or owner.file.path == source.path:
                with suppress(OniError):  # lint names what cannot be read
                    yield from self._cards_of(owner, [text for text in group if text.place])

    def _is_wanted(self, level: int | None) -> bool:
        return not self._levels or level in (*self._levels, None)

    def _cards_of(self, owner: Instance, texts: list[OniText]) -> Iterator[Card]:
        original, moves = self._original_of(owner), self._source.stack.moves_in(owner.file)
        is_whole = shows_all_at_once(templates.read(owner))

        def part_of(text: OniText) -> str:
            return str(text.position.page) if text.position else "" if is_whole else text.part

        for part, group in groupby(texts, part_of):
            own = list(group)
            olds = [original and original.texts.get(moves.origin_of(x.part)) for x in own]
            card = Card(
                address_of(owner.address, part),
                _group_of(owner.file.level),
                _kind_of(own[0]),
                [self._passage(text, old) for text, old in zip(own, olds, strict=True)],
                partial(self._paint, self._source, owner, part, own[0]),
                used_by=self._askers(owner, part),
            )
            if _content(card) in self._known:
                continue
            for index in range(1, len(own)):  # the strings of one entry have one original
                if olds[index] is olds[index - 1]:
                    card.passages[index].original = ""
            if original and (old := next(filter(None, olds), None)):
                place = original.source, original.owner, moves.origin_of(part), old
                card.paint_original = partial(self._paint, *place)
            if isinstance(owner.file, OniFile) and self._source.stack.layer_of[owner.file].platform:
                card.twin_address = address_of(owner.file.twin_address, part)
            card.is_own = not self._game or self._is_changed(card, owner)
            yield card

    def _original_of(self, owner: Instance) -> _Original | None:
        file, found = owner.file, None
        if isinstance(file, Translated) and self._translation:
            found = self._translation.originals.source, file.original
        elif self._game and self._source.is_mod(file) and (old := self._source.original_of(owner)):
            found = self._game, old
        return found and _Original(*found, {text.part: text for text in texts_of(found[1], [])})

    def _passage(self, text: OniText, old: OniText | None) -> Passage:
        show, file = self._release.encoding.show_for_people, text.owner.file
        typed = file.typed_at(text.part)
        label, line = (typed.entry.label, typed.line) if typed else (file.entry.label, text.line)
        passage = Passage(text.address, show(text.data), show(old.data) if old else None)
        passage.written_in = f"{label}, line {line}" if line else label
        original = old or (None if self._source.is_mod(file) else text)
        edit = file.edit_at(text.part) if isinstance(file, Translated) else None
        if edit and not edit.pages:
            passage.unapplied = printable(" ".join(edit.message.written.split()))
            passage.is_fuzzy = edit.message.is_fuzzy
        if edit and edit.original.part != text.part:
            passage.written_in += f", as {edit.original.part}"
        if self._game and original and has_words(show(original.data)):
            passage.is_untranslated = text.data == original.data and not (edit and edit.pages)
            key = original.owner.file.level, original.address
            self._is_done[key] = self._is_done.get(key) or not passage.is_untranslated
        return passage

    def _is_changed(self, card: Card, owner: Instance) -> bool:
        if not self._source.is_mod(file := owner.file):
            return False
        if any(passage.text != passage.original or passage.unapplied for passage in card.passages):
            return True
        if isinstance(file, Translated):
            return bool(file.base_label)
        with suppress(OniError):  # the words are the game's, but their font or box may not be
            before = card.paint_original
            return not (before and array_equal(before().pixels, card.paint().pixels))
        return True

    def _askers(self, owner: Instance, part: str) -> list[str]:
        sites = [site.where for site in self._references.of_part(owner, part)]
        return sites or ["the executable"] * is_always_shown(owner)

    def _paint(self, source: OniSource, owner: Instance, part: str, first: OniText) -> Painting:
        stage, release = source.stage, self._release
        if first.position:
            shown = Showing(part, set_page(page_at(owner, part)[1], owner.tag, stage, release))
        elif part:
            shown = Showing(part, set_alone(first.data, first.box(stage), release))
        else:
            shown = showing(owner, [], stage, release)
        # A dialog has a verdict for each item, and the HUD's tells nothing.
        judged = [x for x in shown.panels[: None if first.position else 1] if part or x.doubt]
        verdicts = (f"{x.name}: {x.verdict}" if judged[1:] and part else x.verdict for x in judged)
        return Painting(picture_of(shown, source.colours), "; ".join(verdicts))

    def shares(self) -> dict[str, Share]:
        """Return how much of each level is translated. The cards must have been made."""
        done = Counter(level for (level, _), is_done in self._is_done.items() if is_done)
        totals = Counter(level for level, _ in self._is_done)
        shares = {level: Share(done[level], total) for level, total in totals.items()}
        shares = self._translation.shares if self._translation else shares
        levels = sorted(filter(self._is_wanted, shares), key=lambda level: level or 0)
        return {_group_of(level): shares[level] for level in levels}

    def fonts(self) -> Iterator[FontCard]:
        source = self._source
        for file in filter(source.is_read, source.files):
            with suppress(OniError):  # lint names what cannot be read
                for family in file.instances(Family.TAG):
                    yield from filter(None, self._fonts_of(family))

    def _fonts_of(self, family: Instance) -> Iterator[FontCard | None]:
        original = self._source.original_of(family) if self._source.is_mod(family.file) else None
        olds = original.read(Family).members if original else {}
        for (size, style), stored in family.read(Family).members.items():
            old = olds[size, style].font if (size, style) in olds else None
            yield font_card(f"{family.address}/{size}.{style}", stored.font, old)


def _kind_of(text: OniText) -> str:
    if text.owner.tag == Dialog.TAG:
        return "dialog"
    names = {Place.PAUSE: "pause screen", Place.HINT: "pause screen", Place.HUD: "HUD"}
    return names.get(text.place, text.place) if isinstance(text.place, Place) else str(text.place)
