"""Which view shows an address."""

from oni import templates
from oni.container.instance import Instance
from oni.errors import OniError
from oni.query.locate import Target, target_at
from oni.query.usage import owner_of
from oni.templates.fonts import Family
from oni.templates.pages import Document
from oni.templates.pictures import NinePart, Texture
from oni.templates.strings import HudHelp
from oni.texts import TEXT_TAGS, texts_of
from tui.views.base import Host, View
from tui.views.family import FamilyView
from tui.views.fields import BareInstanceView, FieldsView
from tui.views.font import FontView
from tui.views.page import PageView
from tui.views.picture import PictureView
from tui.views.stored import Placeholder, Unreadable
from tui.views.texts import HudView, TextListView


def view_at(host: Host, address: str) -> View:
    instance = None
    try:
        target = target_at(host.session.source, address)
        instance = target.instance
        return _view_of(host, target)
    except OniError as error:
        return Unreadable(host, address, error, instance)


def _view_of(host: Host, target: Target) -> View:
    instance = target.owner
    if target.font:
        return FontView(host, target, target.font)
    if not isinstance(instance, Instance):
        return FieldsView(host, instance.address)
    if not instance.has_data:
        return Placeholder(host, instance)
    template = templates.read(instance)
    if isinstance(template, Family):
        return FamilyView(host, template)
    if isinstance(template, Texture | NinePart):
        return PictureView(host, template)
    if instance.tag in TEXT_TAGS:
        return _text_view(host, instance, target)
    return BareInstanceView(host, instance)


def _text_view(host: Host, instance: Instance, target: Target) -> View:
    """An unnamed part is shown where its owner shows it, in the owner's box."""
    owner, text, number = owner_of(instance), target.text, target.page_number
    if owner != instance:
        holders = {each.holder for each in ([text] if text else texts_of(instance, []))}
        in_context = next((each for each in texts_of(owner, []) if each.holder in holders), None)
        owner, text = (owner, in_context) if in_context else (instance, text)
        number = None if in_context else number
    document = templates.read(owner)
    view: TextListView
    if isinstance(document, Document):
        view = PageView(host, instance, owner, text, number)
        view.select_overflow(target.address.rpartition("/")[2])
    else:
        kind = HudView if isinstance(document, HudHelp) else TextListView
        view = kind(host, instance, owner, text)
    view.address = target.address
    return view
