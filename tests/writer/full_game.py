"""Benchmark data: a game with the retail CD's shape, and large folders of mods."""

import random
import struct
from pathlib import Path

from .container import gather, write_level, write_oni
from .folders import write_files
from .fonts import family, language
from .instance import Instance, hole, placeholder
from .pages import console, diary_page, page, string
from .pictures import ARGB4444, raw_texture
from .screens import console_dialog, hud_help, pause_dialog
from .tables import name_array, subtitles
from .tdf import gadget, gui, section, translations

TAHOMA = Path(__file__).parents[1] / "data/oni/split/level0/TSFFTahoma.oni"

LEVELS = [0, 1, 2, 3, 4, 6, 8, 9, 10, 11, 12, 13, 14, 18, 19]
INSTANCES, PAGES, STRINGS = 155_232, 212, 1_213
RAW_SIZE = 25_000_000
BULK_TAGS = ["M3GM", "PNTA", "VCRA", "TXCA", "IDXA", "TRAM", "OBAN", "SNDD", "BINA", "OSBD"]
WORDS = (  # noqa: SIM905 - a word a line would fill a page
    "the a of to and in is on keeper lamp tide ferry harbour signal north stair brass window "
    "rope gull storm morning engine ladder chart report open check bring watch before after"
).split()


def write_full_game(folder, scale=1):
    """Writes the game and returns its folder. `scale` multiplies the instances and the pages."""
    rng = random.Random(0)
    pages = make_pages(rng, round(PAGES * scale), round(STRINGS * scale))
    quotas = shares(round(INSTANCES * scale), len(LEVELS))
    for index, (level, quota) in enumerate(zip(LEVELS, quotas, strict=True)):
        if level == 0:
            instances = shared_instances(rng)
        else:
            instances = page_owners(level, pages[index - 1 :: len(LEVELS) - 1])
        instances += bulk(rng, level, quota - len(gather(instances)))
        rng.shuffle(instances)
        write_level(Path(folder, "GameDataFolder"), level, instances, raw_size=RAW_SIZE)
    return Path(folder)


def write_mod_folder(folder, count=20_000):
    """Writes `count` small .oni files, one in twenty a console, and returns the folder."""
    rng = random.Random(0)
    for number in range(count):
        if number % 20:
            instance = raw_texture(f"mod_{number:05}", 8, 8, ARGB4444, rng.randbytes(128))
        else:
            instance = console(f"mod_{number:05}", *make_pages(rng, 1, 4))
        write_oni(Path(folder, f"package{number % 7}"), instance)
    return Path(folder)


def write_consoles(folder, count=10_000):
    """Writes `count` loose consoles of one page each, and returns the folder."""
    rng = random.Random(0)
    for number in range(count):
        write_oni(Path(folder), console(f"mod_{number:05}", *make_pages(rng, 1, 4)))
    return Path(folder)


def shares(total, count):
    return [(total + index) // count for index in range(count)]


def sentence(rng, most_words=14):
    words = rng.choices(WORDS, k=rng.randint(2, most_words))
    if rng.random() < 0.1:
        words[1] = f"[{rng.choice('bcgloruy')}.{words[1]}]"
    return " ".join(words).capitalize() + "."


def make_pages(rng, count, strings):
    """Pages with `strings` strings between them. As on the CD, few strings set anything."""
    pages = []
    for number, length in enumerate(shares(strings, count)):
        look = {"colour": 0xFFFFC060, "size": 12} if number % 2 else {}
        heading = string(sentence(rng, 4), **look)
        main = [heading, *(sentence(rng) for _ in range(length - 1))]
        pages.append(page(main, family="TSFFTahoma"))
    return pages


def page_owners(level, pages):
    """A level's first three pages go to its diary, and the rest to consoles, three to each."""
    diary = [diary_page(f"lev_{level}_p{n}", level, n, each) for n, each in enumerate(pages[:3], 1)]
    starts = range(3, len(pages), 3)
    return diary + [console(f"level_{level}_{at // 3}", *pages[at : at + 3]) for at in starts]


def shared_instances(rng):
    lines = {f"{n // 40 + 1:02}_{n % 40 + 1:02}_01": sentence(rng, 24) for n in range(609)}
    labels = [(sentence(rng, 2), 60, 8 + 16 * row) for row in range(7)]
    name_counts = {"anim_types": 200, "anim_states": 100, "anim_flags": 27}
    return [
        tahoma(),
        subtitles("subtitles", lines),
        subtitles("messages", {f"x{n:03}": sentence(rng) for n in range(147)}),
        console_dialog(),
        pause_dialog(),
        hud_help(labels[:6], labels),
        *(name_array(name, [f"{name}_{n}" for n in range(k)]) for name, k in name_counts.items()),
    ]


def tahoma():
    """The committed family, relinked, so that no system font is needed."""
    data = TAHOMA.read_bytes()
    count, data_at = struct.unpack_from("<I8xI", data, 0x14)
    descriptors = list(struct.iter_unpack("<4sI4xI4x", data[0x40 : 0x40 + 0x14 * count]))

    def copy(tag, offset, size):
        body = data[data_at + offset :][: size - 8]
        return Instance(tag[::-1].decode(), None, size - 8, {0: body})

    def relinked(font):
        (link,) = struct.unpack_from("<I", font.fields[0], 0x14)
        return font.patched({0x14: copy(*descriptors[link >> 8])})

    fonts = [relinked(copy(*each)) for each in descriptors if each[0] == b"TSFT"[::-1]]
    return family("Tahoma", fonts, language())


def bulk(rng, level, count):
    """Holes of about 1 KB, 45% of them named. As on the CD, some names are only placeholders."""
    instances = []
    for number in range(count):
        tag, chance = rng.choice(BULK_TAGS), rng.random()
        name = f"{tag}{rng.choice(WORDS)}_{level}_{number}" if chance < 0.45 else None
        size = rng.randrange(24, 2000)
        instances.append(placeholder(name) if chance < 0.01 else hole(tag, size, name))
    return instances


def write_ta_folder(folder, screens):
    """Writes screens of 10 gadgets, 2.5 times as many units of 60 keys, and four translations."""
    rng, made = random.Random(0), TAHOMA.parents[3] / "ta/made/screens"
    languages = "German", "French", "Italian", "Spanish"

    def words(most):
        return " ".join(rng.choices(WORDS, k=rng.randint(1, most))).capitalize()

    captions = sorted({words(2) for _ in range(screens * 5)})
    table = {english: {language: words(2) for language in languages} for english in captions}
    files = {"gamedata/Translate.tdf": translations(table)}
    for number in range(screens):
        gadgets = (gadget(rng.choice([1, 1, 5]), f"B{n}", rng.choice(captions)) for n in range(9))
        files[f"guis/screen{number}.gui"] = gui(*gadgets)
    for number in range(screens * 5 // 2):
        keys = {f"{x}Name": words(3) for x in ("", *languages)}
        keys |= {f"{x}Description": words(6) for x in ("", *languages)}
        keys |= {f"Property{n}": rng.randrange(1000) for n in range(50)}
        files[f"units/unit{number}.fbi"] = section("UNITINFO", **keys).encode()
    for name in "fonts/console.fnt", "anims/hattfont11.gaf", "anims/hattfont12.gaf":
        files[name] = (made / name).read_bytes()
    write_files(folder, files)
