"""Oni's instances: a class for each tag, with its layout on top."""

from oni.container.instance import Container, Instance, Template
from oni.container.tags import ENGINE_NAMES
from oni.templates import dialogs, fonts, pages, pictures, strings, subtitles

# In the order in which they are shown.
TEMPLATES: dict[str, type[Template]] = {
    template.TAG: template
    for template in (
        fonts.Family,
        subtitles.Subtitles,
        pages.Console,
        pages.Objectives,
        pages.DiaryPage,
        pages.HelpPage,
        pages.ItemPage,
        pages.WeaponPage,
        strings.HudHelp,
        pages.PageArray,
        pages.Page,
        strings.StringArray,
        strings.String,
        strings.NameArray,
        strings.Name,
        fonts.StoredFont,
        fonts.GlyphArray,
        fonts.Language,
        dialogs.Dialog,
        dialogs.Menu,
        dialogs.LevelName,
        dialogs.Skin,
        pictures.BigPicture,
        pictures.NinePart,
        pictures.Texture,
    )
}
TAG_NAMES = ENGINE_NAMES | {tag: template.TITLE for tag, template in TEMPLATES.items()}


def read(instance: Instance) -> Template | None:
    """The instance's fields, or None for a tag that is only listed."""
    template = TEMPLATES.get(instance.tag)
    return instance.read(template) if template else None


def require_whole(file: Container) -> None:
    """Raise if a file ends before bytes that must be read."""
    for instance in file.cut_instances():
        if template := read(instance):
            template.require_readable()
