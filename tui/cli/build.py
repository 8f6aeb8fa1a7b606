"""Make an Anniversary Edition package from a PO file, XML or subtitle sources.

It lints the result first. With an error it writes nothing and has status 1. With something that
could not be checked it writes, and has status 3.

examples:
  oniscope build de.po --game ~/Oni --release europe -o 70000German
  oniscope build MyProject -o 70000German.zip
"""

from argparse import Namespace
from collections.abc import Iterator
from pathlib import Path

from oni.base.spelling import counted
from oni.errors import OniError
from oni.opening import Source
from oni.opening.settings import user_path
from oni.packaging.destination import Destination
from oni.packaging.package import Build
from oni.source.planning import folder_tree, is_whole_game
from oni.translation.added_glyphs import additions_in
from oni.translation.drafting import translation_of
from oni.verify.lint.selection import without_rules
from tui.cli.findings import print_findings
from tui.cli.lint import status_of
from tui.cli.options import Parser, path_argument, settings_of
from tui.cli.output import Status, advising_force, finish, flush, say, warn
from tui.cli.progress import showing_progress
from tui.request import CODEPAGE_NEEDS_RELEASE, Request
from tui.wording import lint_summary, some_of

_UNTRIED = "us-utf8 follows from the game's rules, but has not been tried in the game"


def configure(parser: Parser) -> None:
    about = (
        "a .po, OniSplit's .xml or a subtitle .txt, or a folder of them, of .oni files and scripts"
    )
    parser.add_argument("source", type=user_path, metavar="SOURCE", help=about)
    parser.add_context(always_drafts=True)
    parser.add_lint_options()
    about = "the package's folder or zip: five digits and a name, as in 70000German.zip"
    parser.add_argument(
        "-o", "--output", type=path_argument, required=True, metavar="DIR|ZIP", help=about
    )
    about = "replace an earlier build, keeping what was added to it and an edited Mod_Info.cfg"
    parser.add_argument("--force", action="store_true", help=about)


def run(options: Namespace) -> Status:
    destination = Destination.at(options.output, replace=options.force)
    (opened,) = Request([options.source], settings_of(options)).open()
    settings, release = opened.settings, opened.release
    if (source := opened.oni) is None or is_whole_game(source.plan, source.path):
        raise OniError.at(opened.path, "is no mod of Oni; build from a .po, .xml or .txt")
    if options.codepage is not None and not release.is_one_byte:
        raise OniError(CODEPAGE_NEEDS_RELEASE)
    with showing_progress("checking") as progress:
        build = Build(source, release, progress, settings.package)
    build.judge_name(destination.name)
    report = without_rules(build.report, settings.ignore, keeps_errors=True)
    print_findings(report.findings)
    flush()
    status = finish(report.errors, status_of(report.counts, settings))
    if status in (Status.FOUND, Status.BAD_INPUT):
        if any(each.rule in settings.ignore for each in report.findings):
            warn("an error stops a build even if its rule is ignored")
        warn(f"{lint_summary(report, settings)}; nothing was written")
        return status
    unused = build.unused_files(_other_paths(opened))  # before the package may be among them
    with advising_force():
        kept = destination.write(build.contents(), opened.input_files())
    warn(lint_summary(report, settings))
    for remark in _remarks(build, options.output, kept, unused):
        warn(remark)
    if len(settings.game[1:]) > sum(x.number is not None for x in source.plan.base_packages):
        warn("a mod that this one goes over has no package number, so DependsOn does not name it")
    scripts = f" and {counted(len(build.scripts), 'script')}" if build.scripts else ""
    say(f"wrote {counted(len(build.changed), '.oni file')}{scripts} to {options.output}")
    how = (
        f"unpack {options.output.name}" if options.output.is_file() else f"copy {destination.name}"
    )
    say(f"To install it, {how} into Oni's AE/AEInstaller/packages,")
    say("then tick it in the Anniversary Edition's installer and choose Install.")
    return status


def _other_paths(source: Source) -> list[str]:
    """Return the files in a source's folder, less its game, its settings and its typefaces."""
    settings = source.settings
    apart = *settings.game, *settings.passed_over, settings.file, *settings.faces
    is_folder = source.path.is_dir()
    return folder_tree(source.path, list(filter(None, apart))).paths() if is_folder else []


def _remarks(build: Build, output: Path, kept: list[str], unused: list[str]) -> Iterator[str]:
    additions = additions_in(build.source)
    if translation := translation_of(build.source):
        yield translation.summary
    if names := [
        name + (f" (the game has {near})" if near else "") for name, near in build.new_names()
    ]:
        yield f"new to the game, so they replace nothing, and put in level 0: {some_of(names)}"
    if unused:
        yield f"not part of the package: {some_of(unused)}"
    if copied := additions.copied:
        yield f"copied from the font's own Mac Roman slots: {' '.join(copied)}"
    if drawn := additions.drawn:
        yield f"drawn from the given faces: {' '.join(drawn)}"
    if simplified := build.simplified():
        yield f"stored in their ASCII forms, since a pair cannot hold them: {' '.join(simplified)}"
    if kept:
        yield f"kept your own: {some_of(kept)}"
    if any(name.lower().endswith((".oni", ".bsl", ".oni-patch")) for name in kept):
        yield f"what was kept is not checked here; lint {output} for that"
    if build.release.encoding.ends_at_two_bytes:
        yield _UNTRIED
