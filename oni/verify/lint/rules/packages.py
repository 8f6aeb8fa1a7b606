"""Rules for packages and plugins as a whole."""

from collections.abc import Iterator, Sequence
from itertools import combinations

from oni.container.instance import Instance
from oni.container.level import Level
from oni.source.packages import INFO_FILE, Package, number_of
from oni.verify.lint.context import OniContext
from oni.verify.lint.findings import ERROR, WARNING, Finding
from oni.verify.lint.judging import named_instances
from oni.verify.lint.registry import Rule, Topic, check
from oni.verify.lint.rules.files import HIDDEN_FILE, why_it_wins

BAD_PLUGIN = Rule(
    "bad-plugin",
    ERROR,
    Topic.FILES,
    summary="A plugin that was renamed",
    why="Its name is built into it, so it does not work under another. It is a warning where the"
    " winner of two level files depends on how their names sort.",
    keeps_severity_if_unseen=True,
)
BAD_PACKAGE = Rule(
    "bad-package",
    WARNING,
    Topic.FILES,
    summary="A package with no number, with another's, with a space in its name or with no"
    " `Mod_Info.cfg`; or one that loses to, or is incompatible with, another at hand",
    why="The installer goes by these, and the numbers decide which package wins.",
)


@check(HIDDEN_FILE)
def plugins_instance_wins(instance: Instance, context: OniContext) -> Iterator[Finding]:
    file, stack = instance.file, context.source.stack
    if (
        isinstance(file, Level)
        and file.name.is_plugin
        and (winner := context.source.rival(file, instance.name or ""))
    ):
        why, advice = why_it_wins(winner, file, stack)
        yield context.finding(f"never used: {why}", advice)


@check(BAD_PLUGIN)
def plugin_has_its_own_name(file: Level, context: OniContext) -> Iterator[Finding]:
    if not context.source.stack.loads(file) and (first := next(file.instances(), None)):
        yield context.finding(
            f"{file.entry.label} was built under another name, so it does not work",
            "move it away if it is a backup, or else build it again under this name",
            at=first,
        )


@check(BAD_PLUGIN)
def winner_does_not_depend_on_case(file: Level, context: OniContext) -> Iterator[Finding]:
    """Check the plugins' order. It is the file system's, which may or may not ignore case."""
    stack = context.source.stack
    loaded = [each for each in stack.levels if each.level == file.level and stack.loads(each)]
    for first, second in combinations(loaded, 2):
        names = first.entry.name, second.entry.name
        may_swap = names[0].lower() > names[1].lower() or names[0].upper() > names[1].upper()
        plugin, other = (second, first) if second.name.is_plugin else (first, second)
        reporter = plugin if stack.layer_of[plugin].is_listed else other
        if may_swap and file is reporter and (shared := _first_shared(plugin, other)):
            yield context.finding(
                f"{names[0]} beats {names[1]} only where file names sort by case",
                "build the plugin with a suffix that sorts the same either way",
                at=shared,
            )


def _first_shared(plugin: Level, other: Level) -> Instance | None:
    return next((each for each in named_instances(plugin) if other.named(each.name or "")), None)


def problems_of_name(name: str, bases: Sequence[Package]) -> Iterator[tuple[str, str]]:
    """Yield what is wrong with the name of a package that goes over others, with the advice."""
    if (number := number_of(name)) is None:
        advice = "start its name with five digits, which for a translation are in the 70000s"
        yield "has no package number, so it is taken last", advice
    elif stronger := [x for x in bases if x.number is not None and x.number >= number]:
        base = stronger[-1]
        how = "the same number as" if base.number == number else "a lower number than"
        yield (
            f"has {how} {base.name}, which would then win over it",
            f"number it above {base.number:05}",
        )
    if any(map(str.isspace, name)):
        yield "has a space in its name, which a package's name must not have", "take it out"


@check(BAD_PACKAGE)
def package_can_be_installed(package: Package, context: OniContext) -> Iterator[Finding]:
    others = [each for each in context.source.plan.packages if each is not package]
    if not package.is_source:  # whose name and info are still to come
        for problem, advice in problems_of_name(package.name, context.source.plan.base_packages):
            yield context.finding(problem, advice)
        if package.info_file is None:
            advice = "add one, with NameOfMod and AEInstallVersion -> 2.0"
            yield context.finding(f"has no {INFO_FILE}, which the installer reads", advice)
    if package.number and (twin := next((x for x in others if x.number == package.number), None)):
        yield context.finding(f"has the same number as {twin.name}", "remove or renumber one")
    if package.info_file and not package.info and package.info_file.open().size:
        problem = f"its {INFO_FILE} has no line of Key -> value"
        yield context.finding(problem, "write them, and save it as UTF-8")
    incompatible = package.numbers("IncompatibleWith") - {package.number}
    for other in (each for each in others if each.number in incompatible):
        problem = f"its {INFO_FILE} calls it incompatible with {other.name}"
        yield context.finding(problem, "install only one of them")
