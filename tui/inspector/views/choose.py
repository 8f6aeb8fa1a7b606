"""Which view shows a selection."""

from functools import cache
from importlib import import_module
from pkgutil import iter_modules

from oni import templates
from oni.container.instance import Instance
from oni.errors import OniError
from oni.query.locate import target_at
from oni.source.layers import OtherFile, Role
from oni.ta.file import TaFile
from tui.inspector import views
from tui.inspector.model.session import Session
from tui.inspector.model.state import Selection
from tui.inspector.views.base import InstanceView, View
from tui.inspector.views.font import FontView


def view_for(session: Session, selection: Selection) -> tuple[type[View], object]:
    """Return the view for a selection, and what it is to show. Each is imported when needed."""
    if not selection.address:
        from tui.inspector.views.table import TableView

        return TableView, selection
    target = target_at(session.source, selection.address)
    if target.font:
        return FontView, target
    if isinstance(target.owner, TaFile) and target.owner.game_path.text_kind:
        from tui.inspector.views.ta_texts import TaTextView

        return TaTextView, target
    from tui.inspector.views.notice import BytesView, Notice, NoticeView

    if not target.has_data:
        return NoticeView, Notice.of_placeholder(target)
    if isinstance(target.owner, OtherFile):
        from oni.translation.drafting import translation_of
        from tui.inspector.views.script import ScriptView, is_plain_text

        if target.owner.role is Role.APPLIED and (translation := translation_of(session.oni)):
            return NoticeView, Notice.of_translation(translation, target.address)
        return ScriptView if is_plain_text(target.owner) else BytesView, target
    template = (
        templates.read(_shown_in(target.owner)) if isinstance(target.owner, Instance) else None
    )
    fitting = (view for view in _instance_views() if isinstance(template, view.SHOWS))
    return min(fitting, key=lambda view: len(view.SHOWS), default=BytesView), target


def _shown_in(instance: Instance) -> Instance:
    from tui.inspector.views.texts import in_context

    return in_context(instance)[0]


@cache
def _instance_views() -> list[type[InstanceView]]:
    """Return each view of this folder that names the templates which it shows."""
    names = (module.name for module in iter_modules(views.__path__, f"{views.__name__}."))
    found = (each for name in names for each in vars(import_module(name)).values())
    classes = dict.fromkeys(each for each in found if isinstance(each, type))
    return [each for each in classes if issubclass(each, InstanceView) and each.SHOWS]


def failed(session: Session, error: OniError, address: str) -> tuple[type[View], object]:
    """Return the view that says why a selection cannot be shown, and what it is to show."""
    from tui.inspector.views.notice import Notice, NoticeView

    return NoticeView, Notice.of_error(error, address)
