from functools import cache

import pytest
from PIL import Image, ImageFont, ImageOps

from oni import BOLD, RELEASES, open_oni, open_source
from oni.fonts.recognition import Lettering
from oni.templates.fonts import Family
from oni.verify.lint import lint
from tests.support import ONI, PC, ROOT, RUSSIAN
from tests.writer import console, family, font, string
from tests.writer.fonts import Glyph
from tests.writer.lantern.typefaces import draw_glyph

DEMO = ROOT / "oni/opening/demo"
FACES = [
    "Sans",
    "Sans-Bold",
    "Sans-Oblique",
    "Sans-ExtraLight",
    "SansMono-Bold",
    "Serif",
    "Serif-BoldItalic",
]
HELLO = "Привет".encode("cp1251")
glyph_of = cache(draw_glyph)


def found(path, release="us", game=None):
    report = lint(open_source(path, game), RELEASES[release])
    assert report.errors == []
    return [each for each in report.findings if each.rule in ("wrong-glyph", "unreadable-glyph")]


@cache
def fonts_of(game):
    members = open_oni(game).default_family().read(Family).members
    return {key: stored.font for key, stored in members.items()}


def copied(original, change=lambda glyph: glyph, codes=range(256)):
    glyphs = {code: Glyph(*each.metrics, each.bitmap) for code, each in original.glyphs.items()}
    glyphs |= {code: change(glyphs[code]) for code in codes if code in glyphs}
    return font(original.size, original.style, glyphs, ascent=original.ascent)


def inverted(glyph):
    return glyph._replace(bitmap=bytes(255 - pixel for pixel in glyph.bitmap))


@cache
def cropped(glyph):
    image = Image.frombytes("L", (glyph.width, glyph.height), glyph.bitmap)
    left, top, *_ = box = ImageOps.invert(image).getbbox() or (0, 0, 0, 0)
    image = image.crop(box)
    return Glyph(glyph.advance, *image.size, -left, glyph.y - top, image.tobytes())


@cache
def face_of(name, pixels):
    try:
        return ImageFont.truetype(f"DejaVu{name}.ttf", pixels)
    except OSError:
        pytest.skip("needs the DejaVu fonts")


def drawn(name, pixels, codec, finish):
    face = face_of(name, pixels)
    characters = {code: bytes([code]).decode(codec, "replace") for code in range(0x20, 0x100)}
    glyphs = {code: finish(glyph_of(face, each)) for code, each in characters.items()}
    return font(pixels, BOLD, glyphs, ascent=face.getmetrics()[0])


def test_russian_text_needs_a_cyrillic_font():
    mod = ONI / "mods/russian-text-only"
    assert [(each.rule, each.severity, each.line) for each in found(mod, "russia", PC)] == [
        ("wrong-glyph", "error", line) for line in (1, 2, 3, 4)
    ]
    assert found(mod, "russia", RUSSIAN) == []


@pytest.mark.parametrize(
    ("game", "codec"), [(PC, "mac_roman"), (DEMO, "mac_roman"), (RUSSIAN, "cp1251")]
)
def test_every_font_of_the_games_is_told_apart(game, codec):
    assert {Lettering(each).made_for.codec for each in fonts_of(game).values()} == {codec}


@pytest.mark.parametrize("release", RELEASES)
@pytest.mark.parametrize("game", [PC, DEMO, RUSSIAN], ids=["pc", "demo", "russian"])
def test_sound_fonts_are_never_blamed(game, release):
    assert [each for each in found(game, release) if each.rule == "unreadable-glyph"] == []


@pytest.mark.parametrize("finish", [lambda glyph: glyph, cropped], ids=["cells", "cropped"])
@pytest.mark.parametrize("codec", ["mac_roman", "cp1252", "cp1251"])
@pytest.mark.parametrize("name", FACES)
def test_fonts_drawn_from_other_faces(small_game, name, codec, finish):
    sizes = 9, 13, 18
    game = small_game(
        family("Tahoma", [drawn(name, size, codec, finish) for size in sizes]),
        console("a", [string(HELLO, size=size) for size in sizes]),
    )
    expected = [] if codec == "cp1251" else [f"level0/TxtCa/1/main/{n}" for n in (1, 2, 3)]
    assert [each.address for each in found(game, "russia")] == expected


def test_only_the_font_that_draws_the_text_counts(small_game):
    fonts = [copied(fonts_of(RUSSIAN)[10, BOLD]), copied(fonts_of(PC)[12, BOLD])]
    lines = [HELLO, string(HELLO, size=12), string("Latin", size=12)]
    game = small_game(family("Tahoma", fonts), console("a", lines))
    assert [each.address for each in found(game, "russia")] == ["level0/TxtCa/1/main/2"]


@pytest.mark.parametrize(
    ("change", "word"),
    [
        (inverted, "swapped"),
        (lambda glyph: glyph._replace(bitmap=b"\xff" * len(glyph.bitmap)), "no ink"),
        (lambda glyph: glyph._replace(width=0, bitmap=b""), "no ink"),
        (lambda glyph: glyph._replace(advance=0), "no advance"),
    ],
)
@pytest.mark.parametrize(("release", "more"), [("us", []), ("europe", ["0x8E"])])
def test_a_flawed_letter_is_named_if_text_can_reach_it(small_game, change, word, release, more):
    fonts = [copied(each, change, b" .7Mg\x8e\xca") for each in fonts_of(PC).values()]
    findings = found(small_game(family("Tahoma", fonts)), release)
    assert [each.address[-4:] for each in findings] == ["0x37", "0x4D", "0x67", *more] * 15
    assert all(word in each.message for each in findings)


@pytest.mark.parametrize("change", [inverted, lambda glyph: inverted(cropped(glyph))])
@pytest.mark.parametrize(("count", "address"), [(1, "/7.0"), (15, "")])
def test_an_inverted_font_or_family_is_one_finding(small_game, change, count, address):
    fonts = [copied(each, change) for each in list(fonts_of(PC).values())[:count]]
    (finding,) = found(small_game(family("Tahoma", fonts)))
    assert finding.address == f"level0/TSFFTahoma{address}"
