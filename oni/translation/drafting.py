"""A source as `build` would store it."""

from collections.abc import Iterable
from functools import partial

from oni.base.trees import Entry
from oni.container.instance import Container
from oni.drafts.draft import Drafting, EncodeProblem
from oni.encoding.releases import Release
from oni.errors import NotFoundError, Remedy
from oni.source.layers import Layer, LoadOrder, Plan, Role, open_loose
from oni.source.oni import OniSource
from oni.source.packages import BUILD_RECORD, Package
from oni.source.survey import suffix_of
from oni.translation.added_glyphs import Additions, with_added_glyphs
from oni.translation.applying import Originals, Translation


class DraftedSource(OniSource):
    is_drafted = True
    translation: Translation | None = None
    additions: Additions = Additions()

    def encode_problems(self, files: Iterable[Container]) -> list[tuple[Entry, EncodeProblem]]:
        own = (
            [(self.translation.entry, x) for x in self.translation.encode_problems]
            if self.translation
            else []
        )
        return own + super().encode_problems(files)


def translation_of(source: OniSource) -> Translation | None:
    return source.translation if isinstance(source, DraftedSource) else None


def drafted(source: OniSource, drafting: Drafting, earlier: Translation | None = None) -> OniSource:
    """`earlier` spares reading the game again, if only the PO has changed since."""
    plan = source.plan
    if drafting.all_sources:
        plan = _without_earlier_builds(plan)
        plan = plan._replace(layers=_sources_first(plan, drafting.release))
    if translation := _translation(source, plan, drafting, earlier):
        own = sum(layer.is_listed for layer in plan.layers)
        layers = [*plan.layers[:own], *translation.layers(), *plan.layers[own:]]
        other_files = [
            x._replace(role=Role.APPLIED) if x.entry is translation.entry else x
            for x in plan.other_files
        ]
        plan = plan._replace(layers=layers, other_files=other_files)
    elif not drafting.all_sources:
        return source
    result = DraftedSource(source.path, plan, source.chosen_platform)
    plan, additions = with_added_glyphs(result, drafting.release, drafting.faces)
    if plan is not result.plan:
        result = DraftedSource(source.path, plan, source.chosen_platform)
    result.translation, result.additions = translation, additions
    return result


def _translation(
    source: OniSource, plan: Plan, drafting: Drafting, earlier: Translation | None
) -> Translation | None:
    """Of several PO files none is applied: they may be of several languages."""
    found = plan.translations
    is_built_with_it = drafting.all_sources and [x.package for x in found] == list(plan.packages)
    if len(found) != 1 or (plan.packages and not is_built_with_it):
        return None
    if not (game := plan.without_mod()).layers:
        problem = f"a translation is read over the game's own texts; {Remedy.LEND_GAME}"
        raise NotFoundError.at(found[0].entry.location, problem)
    originals = earlier.originals if earlier else Originals(OniSource(source.path, game))
    return Translation(found[0].entry, originals, drafting.release)


def _sources_first(plan: Plan, release: Release) -> list[Layer]:
    """What is built from a source takes the place of a `.oni` beside it."""
    opener = partial(open_loose, release=release)
    places: dict[Package | None, list[Layer]] = {}
    others = []
    for layer in plan.layers:
        if layer.load_order is LoadOrder.LOOSE and layer.is_listed:
            places.setdefault(layer.package, []).append(layer._replace(open=opener))
        else:
            others.append(layer)
    ordered = [
        layer._replace(entries=entries)
        for layers in places.values()
        for are_built in (False, True)
        for layer in layers
        if (entries := [each for each in layer.entries if _is_built(each) is are_built])
    ]
    return ordered + others


def _is_built(entry: Entry) -> bool:
    return suffix_of(entry.path) == "oni"


def _without_earlier_builds(plan: Plan) -> Plan:
    """A package that was built into the source's own folder is not part of the source."""

    def is_built(package: Package) -> bool:
        if (info := package.info_file) is None:
            return False
        folder = info.path.rpartition("/")[0]
        return bool(folder) and BUILD_RECORD in info.tree.names_in(folder)

    built = list(filter(is_built, plan.packages))
    return plan._replace(
        layers=[each for each in plan.layers if each.package not in built],
        other_files=[each for each in plan.other_files if each.package not in built],
        packages=[each for each in plan.packages if each not in built],
    )
