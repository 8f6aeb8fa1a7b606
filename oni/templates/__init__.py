"""Oni's instances: a class for each tag, with its layout on top."""

from oni.container.instance import Instance, Template
from oni.templates import dialogs, fonts, pages, pictures, strings, subtitles

TEMPLATES: dict[str, type[Template]] = {
    template.TAG: template
    for template in (
        fonts.Family,
        fonts.StoredFont,
        fonts.GlyphArray,
        fonts.Language,
        subtitles.Subtitles,
        strings.String,
        strings.StringArray,
        strings.Name,
        strings.NameArray,
        strings.HudHelp,
        pages.Page,
        pages.PageArray,
        pages.Console,
        pages.Objectives,
        pages.DiaryPage,
        pages.HelpPage,
        pages.ItemPage,
        pages.WeaponPage,
        pictures.Texture,
        pictures.NinePart,
        dialogs.Dialog,
    )
}


def read(instance: Instance) -> Template | None:
    """The instance's fields, or None for a tag that is only listed."""
    template = TEMPLATES.get(instance.tag)
    return instance.read(template) if template else None
