"""OpenOni's text dump: bytes as stored, a line for each text."""

from collections.abc import Iterator

from oni.base.limits import Tally
from oni.container.instance import Container, Instance
from oni.templates.strings import HudHelp, NameArray, StringArray
from oni.templates.subtitles import Subtitles
from oni.verify.streams import listed_texts


def raw_dump(level: Container) -> Iterator[bytes]:
    """Yield each line of a level's dump, without its line break."""
    tags = Subtitles.TAG, StringArray.TAG, HudHelp.TAG, NameArray.TAG
    tally = Tally()
    for instance in level.instances_among(tags):
        for label, text in _labelled(instance, tally):
            yield b"level%d %s\t%s" % (level.level or 0, label, text)


def _labelled(instance: Instance, tally: Tally) -> Iterator[tuple[bytes, bytes]]:
    name = instance.name_bytes
    if instance.tag == Subtitles.TAG:
        for key, text, _ in instance.read(Subtitles).entries:
            yield b"%s %s" % (name, key), text
    elif instance.tag == HudHelp.TAG:
        for position, label in enumerate(instance.read(HudHelp).labels):
            yield b"%s %d" % (name, position), label.text
    else:
        for position, listed in enumerate(listed_texts(instance, tally)):
            if instance.tag == NameArray.TAG:
                yield b"%s %d" % (name, position), b"-" if listed is None else listed
            elif listed is not None:
                yield b"IGSA %d.%d" % (instance.index, position), listed
