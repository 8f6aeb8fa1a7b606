"""The cards of Total Annihilation's texts, each paired with the game's or with its English."""

from collections import Counter
from collections.abc import Iterator
from contextlib import suppress
from functools import partial

from oni.errors import OniError
from oni.export.pictures import ta_text_picture
from oni.export.report.cards import Card, FontCard, GameCards, Painting, Passage
from oni.export.report.font_cards import font_card
from oni.ta.game import ENGLISH
from oni.ta.install import TaSource
from oni.ta.text_fonts import preview_font
from oni.ta.texts import TaText, chosen_languages, ta_texts, texts_of_file, written_at
from oni.translation.applying import Share

_Key = tuple[str, str, object]  # a text's language, its file's game path, and its place in that


def ta_cards(source: TaSource) -> GameCards:
    """Return a card for each of a source's texts, and for each of the game's that stays."""
    own = {_key(text): text for text in ta_texts(source, [])}
    game = source.game.derive(source.options) if source.game else None
    games = {_key(text): text for text in ta_texts(game, [])} if game else {}
    english = _english_of(source, own)
    others = []
    with suppress(OniError):  # lint says that there are too many
        others = [each for each in chosen_languages(source) if each != ENGLISH]
    cards = []
    for key, text in own.items():
        twin = english.get(key[1:]) if text.language != ENGLISH else None
        old = games.get(key)
        cards.append(card := _card(source, text, old or twin))
        if game and old:
            card.paint_original = partial(_paint, game, old)
            card.is_own = old.data != text.data
        lacks = any((language, *key[1:]) not in own for language in others)
        card.passages[0].is_untranslated = lacks and key[1:] in english and text.language == ENGLISH
    replaced = {text.copy.game_path for text in own.values()}
    for text in (each for each in games.values() if each.copy.game_path not in replaced):
        cards.append(card := _card(source, text, None))
        card.is_own = False
    total = len(set(map(_subject, english.values())))
    translated = {(key[0], _subject(text)) for key, text in own.items() if key[1:] in english}
    done = Counter(language for language, _ in translated)
    shares = {language: Share(done[language], total) for language in others if done[language]}
    return GameCards(cards, list(_fonts(source, game)), shares)


def _key(text: TaText) -> _Key:
    path, part = text.copy.game_path, text.address.removeprefix(text.copy.address)
    return (
        text.language,
        (path.pack or "") + path.plain,
        part.rpartition("/")[0] if text.key else part,
    )


def _subject(text: TaText) -> object:
    """Return what a text translates, which is the same for a caption and for its section."""
    return text.phrase.key if text.phrase else text.english or _key(text)[1:]


def _english_of(source: TaSource, own: dict[_Key, TaText]) -> dict[tuple[str, object], TaText]:
    """Return the English texts that others can be paired with, which a briefing has none of."""
    found: dict[tuple[str, object], TaText] = {}
    for file in dict.fromkeys(text.copy for text in own.values() if not text.copy.pack):
        with suppress(OniError):
            found |= {_key(x)[1:]: x for x in texts_of_file(source, file, ENGLISH) if x.key}
    return found


def _card(source: TaSource, text: TaText, old: TaText | None) -> Card:
    passage = Passage(text.address, text.page.show_for_people(text.data))
    passage.original = old.page.show_for_people(old.data) if old else None
    if text.copy.pack and text.english:
        passage.original = text.page.show_for_people(text.english)
    file, line = written_at(source, text)
    passage.written_in = file.address + (f", line {line}" if line else "")
    paint, before = partial(_paint, source, text), partial(_paint, source, old) if old else None
    return Card(text.address, text.language, str(text.place), [passage], paint, before)


def _paint(source: TaSource, text: TaText) -> Painting:
    return Painting(
        ta_text_picture(source, text), f"in {preview_font(source, text).game_path.name}"
    )


def _fonts(source: TaSource, game: TaSource | None) -> Iterator[FontCard]:
    for file in (each for each in source.copies([]) if each.is_font):
        language = file.game_path.language or source.language
        with suppress(OniError):  # lint names what cannot be read
            if source.is_one_file or source.order.is_used(file, language):
                old = game.order.in_place_of(file, language) if game else None
                yield from filter(
                    None, [font_card(file.address, file.font, old.font if old else None)]
                )
