"""Total Annihilation's text files: screens, units and translations."""


def section(name, /, *inner, **fields):
    """Returns one section, with a line for each field and then the sections inside it."""
    lines = "".join(f"\t{key}={value};\r\n" for key, value in fields.items())
    return f"[{name}]\r\n\t{{\r\n{lines}{''.join(inner)}\t}}\r\n"


def gadget(kind, name, text=None, *, stages=None, filename=None, gaffile=None, **common):
    """Returns a gadget for `gui`, with every key that the game's own have."""
    usual = {"id": kind, "assoc": 0, "name": name, "xpos": 10, "ypos": 10, "width": 120}
    usual |= {"height": 20, "attribs": 2, "colorf": 15, "colorb": 0, "texturenumber": 0}
    usual |= {"fontnumber": 0, "active": 1, "commonattribs": 0, "help": ""}
    own = {"text": text, "stages": stages, "filename": filename, "gaffile": gaffile}
    return usual | common, {key: value for key, value in own.items() if value is not None}


def gui(*gadgets):
    every = enumerate([gadget(0, "SCREEN", width=640, height=480), *gadgets])
    parts = (
        section(f"GADGET{n}", section("COMMON", **common), **own) for n, (common, own) in every
    )
    return "".join(parts).encode("cp1252")


def translations(by_english, encoding="cp1252"):
    """Returns a `Translate.tdf` for {English: {language: text}}."""
    return "".join(section(name, **own) for name, own in by_english.items()).encode(encoding)
