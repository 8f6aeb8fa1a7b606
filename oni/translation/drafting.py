"""A source as `build` would store it: its drafts encoded, and its PO files applied last."""

from collections.abc import Iterator, Mapping
from functools import partial

from oni.base.trees import Entry
from oni.container.instance import Instance
from oni.drafts.draft import Drafting
from oni.encoding.releases import Release
from oni.errors import NotFoundError, Remedy
from oni.source.file_names import suffix_of
from oni.source.layers import Layer, LoadOrder, OtherFile, Plan, Role, open_loose
from oni.source.oni import OniSource
from oni.source.packages import Package, Platform
from oni.translation.added_glyphs import with_added_glyphs
from oni.translation.applying import Po, Translation
from oni.translation.originals import Originals
from oni.translation.translated import Translated, replacing_layer


def drafted(source: OniSource, drafting: Drafting, earlier: OniSource | None = None) -> OniSource:
    """Return a source with its drafts stored for a release, or the same one if it has none.

    `earlier` is the result for the same files before a save. It spares reading the game again.
    """
    pos = _pos_to_apply(source.plan, drafting)
    if not (pos or drafting.all_sources):
        return source
    under = with_drafts_encoded(source, drafting)
    views = under.on_each_platform() if pos else []
    originals = {view.stack.platform: _originals(view, pos[0], earlier) for view in views}
    translations = {
        platform: Translation(
            pos, own, drafting.release, *(x for x in originals.values() if x is not own)
        )
        for platform, own in originals.items()
    }
    extended = with_added_glyphs(under, drafting, translations, earlier)
    if not pos:
        return extended
    for platform, translation in translations.items():
        translation.split_long_strings(extended.on(platform))
    return extended.derive(_with_translations(extended.plan, translations))


def with_drafts_encoded(source: OniSource, drafting: Drafting) -> OniSource:
    """Return a source as its PO files find it."""
    plan = source.plan._replace(drafting=drafting)
    if drafting.all_sources:
        plan = plan._replace(layers=_drafts_first(plan, drafting.release))
    return source.derive(plan)


def translation_of(source: OniSource) -> Translation | None:
    """Return the PO files that are applied in a source."""
    applied = source.plan.translations.get(source.stack.platform)
    return applied if isinstance(applied, Translation) else None


def why_unapplied(file: OtherFile, plan: Plan) -> tuple[str, str]:
    """Return why one of a plan's PO files is not applied, and the advice."""
    if not _may_apply(file, drafting := plan.drafting or Drafting()):
        return "a PO file in a finished package is not applied", Remedy.BUILD
    pos = _pos_in(plan, drafting)
    named = ", ".join(f"{po.entry.label} has {po.catalogue.language or 'none'}" for po in pos)
    problem = f"several PO files are not applied, since their Language differs ({named})"
    return problem, "give them the same one, or keep each language in a folder of its own"


def _may_apply(file: OtherFile, drafting: Drafting) -> bool:
    return drafting.all_sources or file.package is None


def _pos_in(plan: Plan, drafting: Drafting) -> list[Po]:
    files = (file for file in plan.unapplied_translations if _may_apply(file, drafting))
    return [Po.read(file.entry, drafting.release) for file in files]


def _pos_to_apply(plan: Plan, drafting: Drafting) -> list[Po]:
    """Return the source's PO files, or none if they are not all of one language."""
    pos = _pos_in(plan, drafting)
    return pos if len({po.language for po in pos}) == 1 else []


def _originals(view: OniSource, po: Po, earlier: OniSource | None) -> Originals:
    if all(layer.is_mod for layer in view.plan.layers):
        problem = f"a translation is read over the game's own texts; {Remedy.LEND_GAME}"
        raise NotFoundError.at(po.entry.location, problem)
    before = earlier.plan.translations.get(view.stack.platform) if earlier else None
    if isinstance(before, Translation) and before.originals.are_of(view):
        return before.originals
    return Originals(view)


def _with_translations(plan: Plan, translations: Mapping[Platform, Translation]) -> Plan:
    """Return a plan with the translated instances over all else."""
    first = next(iter(translations.values()))
    applied = [po.entry for po in first.pos]
    return plan._replace(
        layers=[*_translated_layers(translations), *plan.layers],
        other_files=[
            file._replace(role=Role.APPLIED) if file.entry in applied else file
            for file in plan.other_files
        ],
        translations=dict.fromkeys(Platform, first) | dict(translations),
    )


def _translated_layers(translations: Mapping[Platform, Translation]) -> Iterator[Layer]:
    """Yield a layer for each translated instance, and only one if all platforms get the same."""
    alike: dict[object, list[Layer]] = {}
    for platform, translation in translations.items():
        for owner, edits in translation.edits.items():
            if layer := _layer_for(owner, translation):
                pages = tuple(edit.pages for edit in edits.values())
                key = owner.file.entry.on_disk, owner.file.entry.label, owner.index, pages
                alike.setdefault(key, []).append(layer._replace(platform=platform))
    for layers in alike.values():
        is_common = len(layers) == len(translations)
        yield layers[0]._replace(platform=None) if is_common else layers[0]


def _layer_for(owner: Instance, translation: Translation) -> Layer | None:
    edits, base = translation.edits[owner], translation.originals.source.stack.layer_of[owner.file]
    if base.is_mod and not any(edit.changes for edit in edits.values()):
        return None  # the mod's own file serves
    opener = partial(Translated, release=translation.release, edits=edits, is_over_mod=base.is_mod)
    return replacing_layer(next(iter(edits.values())).po.entry, owner, opener)


def _drafts_first(plan: Plan, release: Release) -> list[Layer]:
    """Return layers in which each draft is encoded, and beats the `.oni` that it would replace."""
    opener = partial(open_loose, release=release)
    by_package: dict[Package | None, list[Layer]] = {}
    rest = []
    for layer in plan.layers:
        if layer.load_order is LoadOrder.LOOSE and layer.is_listed:
            by_package.setdefault(layer.package, []).append(layer._replace(open=opener))
        else:
            rest.append(layer)
    ordered = [
        layer._replace(entries=entries)
        for layers in by_package.values()
        for are_drafts in (True, False)
        for layer in layers
        if (entries := [each for each in layer.entries if _is_draft(each) is are_drafts])
    ]
    return ordered + rest


def _is_draft(entry: Entry) -> bool:
    return suffix_of(entry.path) != "oni"
