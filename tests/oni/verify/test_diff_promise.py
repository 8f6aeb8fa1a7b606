"""`diff` has status 0 only if the player gets the same from both sources.

Each test writes random sources, and keeps its own account of what the player gets from them.
ONISCOPE_SEEDS=50 tries that many times as many.
"""

import os
from random import Random
from typing import NamedTuple

import pytest

from tests import writer as w

SEEDS = int(os.environ.get("ONISCOPE_SEEDS", 1))
PLATFORMS = {"windows": "win_only", "mac": "mac_only"}
# Every thing has one of two values, so that different sources often give the same.
WORDS = {"One": w.glyph("#"), "Two": w.glyph("##")}
LEVEL_OF = {"SUBTmessages": 0, "TSFFTahoma": 0, "TxtCa": 1, "TxtCb": 1}
SCRIPTS = "EnvWarehouse/a.bsl", "global/b.bsl"
THINGS = [*LEVEL_OF, *SCRIPTS]
PO_ADDRESSES = {"SUBTmessages": "level0/SUBTmessages/xa", "TxtCa": "level1/TxtCa/1/main/1"}
XML = """<Oni><TxtC id="0"><Pages>#1</Pages></TxtC>
<IGPA id="1"><Pages><Link>#2</Link></Pages></IGPA>
<IGPG id="2">{font}<Image></Image><Text1>#3</Text1><Text2 /></IGPG>
<IGSA id="3"><Strings><Link>#4</Link></Strings></IGSA>
<IGSt id="4">{font}<Text>{word}</Text></IGSt></Oni>"""
NO_FONT = "<Font><Family></Family><Style>Normal</Style><Color>0 0 0</Color><Size>0</Size>"
NO_FONT += "<Flags></Flags></Font>"


class Written(NamedTuple):
    path: object
    own: dict  # by platform, the word of each thing that it holds
    is_game: bool = False
    is_one_file: bool = False
    patch: str | None = None
    loses_entries: bool = False


def put(path, data):
    path.parent.mkdir(parents=True, exist_ok=True)
    path.write_bytes(data.encode() if isinstance(data, str) else data)
    return path


def instance(name, word):
    if name.startswith("TSFF"):
        return w.family(name, [w.font(10, w.BOLD, {0x41: WORDS[word]})])
    return w.subtitles(name, {"xa": word}) if name.startswith("SUBT") else w.console(name, [word])


def write_thing(random, folder, name, word):
    """Writes it in any of the forms that it can have."""
    if name in SCRIPTS:
        end = random.choice(["\n", "\r\n"])
        return put(folder / name, f"func void main(void){end}{{{end}message {word}{end}}}{end}")
    folder /= f"level{LEVEL_OF[name]}_Final"
    if name.startswith("SUBT") and random.random() < 0.5:
        return put(folder / f"{name}.txt", f"xa={word}\r\n")
    if name.startswith("TxtC") and random.random() < 0.5:
        return put(folder / f"{name}.xml", XML.format(font=NO_FONT, word=word))
    return w.write_oni(folder, instance(name, word))


def some_words(random, names, most=2):
    chosen = random.sample(names, random.randint(1, most))
    return {name: random.choice(["One", "One", "Two"]) for name in chosen}


def on_both(words):
    return dict.fromkeys(PLATFORMS, words)


def game(random, folder, changed=None):
    words = {name: "One" for name in THINGS if name != "TxtCb"}
    words |= some_words(random, THINGS, 1) if changed is None else changed
    levels = {0: [], 1: []}
    for name, word in words.items():
        if name in SCRIPTS:
            write_thing(random, folder / "GameDataFolder/IGMD", name, word)
        else:
            levels[LEVEL_OF[name]].append(instance(name, word))
    put(folder / "GameDataFolder/IGMD/unnamed/never.bsl", f"message {random.random()}")
    return Written(w.write_game(folder, levels), on_both(words), is_game=True)


def one_file(random, folder):
    ((name, word),) = some_words(random, THINGS, 1).items()
    return Written(write_thing(random, folder, name, word), on_both({name: word}), is_one_file=True)


def loose_files(random, folder):
    words = some_words(random, THINGS)
    for name, word in words.items():
        write_thing(random, folder, name, word)
    return Written(folder, on_both(words))


def package(random, folder):
    folder /= "45000Mod"
    put(folder / "Mod_Info.cfg", "HasBsl -> Addon\n")
    common, own = some_words(random, THINGS), {}
    steps = {"common": common}
    for platform, step in PLATFORMS.items():
        steps[step] = some_words(random, THINGS, 1) if random.random() < 0.5 else {}
        own[platform] = common | steps[step]
    for step, words in steps.items():
        for name, word in words.items():
            write_thing(random, folder / ("bsl" if name in SCRIPTS else "oni") / step, name, word)
    # A .oni beats a source even from the common folder, which this model leaves to the other tests.
    for step in PLATFORMS.values():
        for name in steps[step].keys() & LEVEL_OF.keys():
            w.write_oni(
                folder / f"oni/{step}/level{LEVEL_OF[name]}_Final",
                instance(name, steps[step][name]),
            )
    patch = random.choice([None, None, *WORDS])
    if patch:
        put(folder / "patches/common/level1_Final/TxtCa.oni-patch", patch)
    return Written(folder, own, patch=patch)


def po(random, folder):
    """It is made for a game in which every word is "One"."""
    words, is_stale = some_words(random, list(PO_ADDRESSES)), random.random() < 0.3
    entries = [(PO_ADDRESSES[name], word) for name, word in words.items()]
    entries += [("level1/TxtCgone/1/main/1", "Two")] * is_stale
    text = "".join(f'msgctxt "{at}"\nmsgid "One"\nmsgstr "{word}"\n\n' for at, word in entries)
    return Written(put(folder / "de.po", text), on_both(words), loses_entries=is_stale)


@pytest.mark.parametrize("seed", range(60 * SEEDS))
def test_oni(run, tmp_path, monkeypatch, seed):
    random = Random(seed)
    base, options = game(random, tmp_path / "base", {}), []
    mods = [one_file, loose_files, package, package, po]
    first = random.choice([game, game, *mods])(random, tmp_path / "a")
    others = [x for x in (game, *mods) if not (first.is_one_file and x is one_file)]
    second = random.choice(others)(random, tmp_path / "b")
    sides = [first, second]
    games = [side for side in sides if side.is_game]
    if len(games) == 1 and random.random() < 0.5:  # no game is named, so the other source is it
        sides[sides.index(games[0])] = base
    elif len(games) == 2 or random.random() < 0.5:
        monkeypatch.setenv("ONISCOPE_GAME", str(base.path))
    else:
        options += ["--game", base.path]
    platforms = list(PLATFORMS)
    if any(side.path.name == "45000Mod" for side in sides) and random.random() < 0.25:
        platforms = [random.choice(platforms)]
        options += ["--platform", *platforms]

    def gets(side, platform):
        return ({} if side.is_game else base.own[platform]) | side.own[platform]

    differing = {x for x in platforms if gets(sides[0], x) != gets(sides[1], x)}
    is_unsure = sides[0].patch != sides[1].patch or any(side.loses_entries for side in sides)
    for a, b in sides, sides[::-1]:
        result = run("diff", a.path, b.path, *options, "--json")
        assert result.status == (1 if differing else 3 if is_unsure else 0), result
        assert ("not compared" in result.err) == is_unsure
        if not (a.is_one_file or b.is_one_file):
            named = ([x["platform"]] if "platform" in x else platforms for x in result.json)
            assert {platform for each in named for platform in each} == differing


TA_FILES = {
    "fonts/console.fnt": lambda word: w.fnt({0x41: ["#" if word == "One" else "##"]}),
    "fonts-german/console.fnt": lambda word: w.fnt({0x41: ["#." if word == "One" else ".#"]}),
    "gamedata/translate.tdf": lambda word: f"[Exit]{{german={word};}}".encode(),
    "gamedata/sidedata.tdf": lambda word: f"[SIDE0]{{name=ARM;font={word};}}".encode(),
    "units/a.fbi": lambda word: f"[UNITINFO]{{Name=Tank;FrenchName={word};}}".encode(),
    "camps/c.tdf": lambda word: f"[MISSION0]{{missionname={word};}}".encode(),
    "camps/briefs/b.txt": lambda word: f"Go\r\n{word}\r\n".encode(),
    "camps/briefs-german/b.txt": lambda word: f"Los\r\n{word}\r\n".encode(),
}


def ta_archive(path, words):
    return put(path, w.hpi({name: TA_FILES[name](word) for name, word in words.items()}))


def ta_source(random, folder, kind):
    """Returns its path, and the word of each file that the game would take from it."""
    names = list(TA_FILES)
    packed, loose = some_words(random, names), some_words(random, names, 1)
    if kind == "archive":
        return ta_archive(folder / "mod.ufo", packed), packed
    paths = [put(folder / name, TA_FILES[name](word)) for name, word in loose.items()]
    if kind == "file" and "fonts-german/console.fnt" not in loose:
        return paths[0], loose
    ta_archive(folder / "mod.ufo", packed)
    usual = dict.fromkeys(random.sample(names, len(names) - (random.random() < 0.2)), "One")
    if kind == "game":
        ta_archive(folder / "totala1.hpi", usual)
    return folder, (usual if kind == "game" else {}) | packed | loose


@pytest.mark.parametrize("seed", range(30 * SEEDS))
def test_total_annihilation(run, tmp_path, monkeypatch, seed):
    random = Random(seed)
    usual = dict.fromkeys(TA_FILES, "One")
    base = ta_archive(tmp_path / "base/totala1.hpi", usual).parent
    kinds = random.choice(["game", "folder", "archive"]), random.choice(["game", "folder", "file"])
    sides = [
        ta_source(random, tmp_path / name, kind) for name, kind in zip("ab", kinds, strict=True)
    ]
    if kinds.count("game") == 1 and random.random() < 0.5:
        sides[kinds.index("game")] = base, usual
    else:
        monkeypatch.setenv("ONISCOPE_GAME", str(base))
    gets = [x if kind == "game" else usual | x for kind, (_, x) in zip(kinds, sides, strict=True)]
    for (a, _), (b, _) in sides, sides[::-1]:
        result = run("diff", a, b)
        assert result.status == (gets[0] != gets[1]), result
