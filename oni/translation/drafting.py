"""A source as `build` would store it: its PO applied, and its other drafts encoded."""

from functools import partial

from oni.base.trees import Entry
from oni.drafts.draft import Drafting
from oni.encoding.releases import Release
from oni.errors import NotFoundError, Remedy
from oni.source.file_names import suffix_of
from oni.source.layers import Layer, LoadOrder, OtherFile, Plan, Role, open_loose
from oni.source.oni import OniSource
from oni.source.packages import Package
from oni.translation.added_glyphs import with_added_glyphs
from oni.translation.applying import Translation
from oni.translation.originals import Originals
from oni.translation.translated import translated_layers


def drafted(source: OniSource, drafting: Drafting, earlier: OniSource | None = None) -> OniSource:
    """Return a source with its drafts stored for a release, or the same one if it has none.

    `earlier` is the result for the same files before a save. It spares reading the game again.
    """
    po = _po_to_apply(source.plan, drafting)
    if not (po or drafting.all_sources):
        return source
    plan = source.plan._replace(drafting=drafting)
    if drafting.all_sources:
        plan = plan._replace(layers=_drafts_first(plan, drafting.release))
    if po:
        originals = _originals(source, po, translation_of(earlier) if earlier else None)
        plan = _with_translation(plan, po, Translation(po.entry, originals, drafting.release))
    return with_added_glyphs(source.derive(plan), drafting)


def translation_of(source: OniSource) -> Translation | None:
    """Return the PO that is applied in a source."""
    applied = source.plan.translation
    return applied if isinstance(applied, Translation) else None


def _po_to_apply(plan: Plan, drafting: Drafting) -> OtherFile | None:
    """Return the source's only PO. Of several none is applied, as their languages may differ.

    A package is finished work, so a PO beside it is not applied. One inside it is, when building.
    """
    found = plan.unapplied_translations
    if len(found) != 1:
        return None
    is_built_with_it = drafting.all_sources and list(plan.packages) == [found[0].package]
    return found[0] if is_built_with_it or not plan.packages else None


def _originals(source: OniSource, po: OtherFile, earlier: Translation | None) -> Originals:
    game = source.derive(source.plan.without_mod())
    if not game.files:
        problem = f"a translation is read over the game's own texts; {Remedy.LEND_GAME}"
        raise NotFoundError.at(po.entry.location, problem)
    return earlier.originals if earlier and earlier.originals.are_of(game) else Originals(game)


def _with_translation(plan: Plan, po: OtherFile, translation: Translation) -> Plan:
    """Return a plan with the translated instances under the mod's own files and over the game."""
    own = sum(layer.is_listed for layer in plan.layers)
    return plan._replace(
        layers=[*plan.layers[:own], *translated_layers(translation), *plan.layers[own:]],
        other_files=[x._replace(role=Role.APPLIED) if x is po else x for x in plan.other_files],
        translation=translation,
    )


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
