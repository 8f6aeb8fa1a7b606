"""Strings, pages, and the instances that own pages.

Wherever a string is wanted a bare text will do, and wherever a page is wanted, a list of strings.
`look` is any of `family`, `style`, `colour` (ARGB) and `size`: what the font header sets.
"""

from .instance import Instance, chars, link_array, s16, u16, u32


def font_header(family=None, style=None, colour=None, size=None):
    settings = family, style, colour, size
    flags = sum(1 << bit for bit, value in enumerate(settings) if value is not None)
    return {0x00: family, 0x04: u32(style or 0, colour or 0) + u16(size or 0, flags)}


def string(text, **look):
    return Instance("IGSt", None, 0x10 + 384, font_header(**look) | {0x10: chars(text, 384)})


def string_array(strings):
    links = (string(each) if isinstance(each, str | bytes) else each for each in strings)
    return link_array("IGSA", None, links)


def page(main, hint=None, image=None, **look):
    parts = [string_array(part) if isinstance(part, list) else part for part in (main, hint)]
    return Instance("IGPG", None, 0x1C, font_header(**look) | {0x10: [image, *parts]})


def as_page(content):
    return page(content) if isinstance(content, list) else content


def page_array(pages):
    return link_array("IGPA", None, map(as_page, pages))


def console(name, *pages):
    return Instance("TxtC", name, 4, {0x00: page_array(pages)})


def objectives(name, level, *pages):
    return Instance("OPge", name, 8, {0x02: u16(level), 0x04: page_array(pages)})


def diary_page(name, level, number, content, *, teaches_move=False):
    fields = {0x00: s16(level, number), 0x04: bytes([teaches_move]), 0x38: as_page(content)}
    return Instance("DPge", name, 0x3C, fields)


def help_page(name, number, content):
    return Instance("HPge", name, 8, {0x02: u16(number), 0x04: as_page(content)})


def item_page(name, number, content):
    fields = {0x00: number.to_bytes(4, "little", signed=True), 0x04: as_page(content)}
    return Instance("IPge", name, 8, fields)


def weapon_page(name, weapon, content):
    return Instance("WPge", name, 8, {0x00: weapon, 0x04: as_page(content)})
