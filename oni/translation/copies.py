"""Copies of instances to be changed and written. They start from the original's bytes."""

from collections.abc import Sequence
from typing import Any

from oni import templates
from oni.container.instance import Instance
from oni.container.links import Link, links_in
from oni.container.write import Part
from oni.errors import UnsupportedError
from oni.templates.pictures import Texture


class InstanceCopy:
    """An editable copy of a named instance with its unnamed parts.

    Other named instances that it links to become placeholders.
    """

    def __init__(self, original: Instance) -> None:
        self._parts: dict[Instance | str, Part] = {}
        self._private: set[Part] = set()
        self.main = self._whole(original)

    def part_at(self, trail: Sequence[Link[Any]]) -> Part:
        """Return the part that a chain of links leads to, ready to be changed.

        Each part on the way is copied first, so that a change does not show wherever else that part
        is used.
        """
        part = self.main
        for link in trail:
            if (target := link.target()) is None:
                raise UnsupportedError(link.why_absent())
            if (shared := part.links[link.offset]) not in self._private:
                shared = self._whole(target) if shared.fields is None else shared
                part.links[link.offset] = shared.unnamed_copy()
                self._private.add(part.links[link.offset])
            part = part.links[link.offset]
        return part

    def _whole(self, instance: Instance) -> Part:
        if (template := templates.read(instance)) is None:
            problem = "oniscope cannot copy a part of this tag; give it a name of its own"
            raise UnsupportedError.at(str(instance), problem)
        part = Part(instance.tag, instance.name, template.data)
        if isinstance(template, Texture):
            _take_pixels(template, part)
        for link in links_in(template):
            link.template()  # raises for a link to the wrong tag, which rules out cycles
            if target := link.descriptor():
                part.links[link.offset] = self._linked(target)
        return part

    def _linked(self, target: Instance) -> Part:
        if (key := target.name or target) not in self._parts:
            self._parts[key] = Part(target.tag, target.name) if target.name else self._whole(target)
        return self._parts[key]


def _take_pixels(texture: Texture, part: Part) -> None:
    if texture.has_mip_levels or any(
        texture.data[Texture.type.offset + 4 : Texture.raw_offset.offset]
    ):
        problem = (
            "oniscope cannot copy a texture with mip levels or links; give it a name of its own"
        )
        raise UnsupportedError.at(str(texture.origin), problem)
    part.write(Texture.sep_offset.offset, bytes(Texture.sep_offset.size))
    part.raw[Texture.raw_offset.offset] = texture.stored_pixels()
