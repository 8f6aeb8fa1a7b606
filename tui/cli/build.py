"""Make an Anniversary Edition package from a PO file, XML or subtitle sources.

It lints the result first. With an error it writes nothing and has status 1. With something that
could not be checked it writes, and has status 3.

example:
  oniscope build de.po --game ~/Oni --release europe -o 45000German
"""

from argparse import Namespace
from collections.abc import Iterator
from pathlib import Path

from oni.errors import OniError
from oni.packaging.folder import Destination
from oni.packaging.package import Build
from oni.source.packages import number_of
from oni.source.planning import is_whole_game
from oni.translation.added_glyphs import additions_in
from oni.translation.drafting import translation_of
from tui.cli.lint import print_findings, status_of
from tui.cli.options import Parser, drafting_of
from tui.cli.output import Status, advising_force, finish, flush, say, warn
from tui.cli.progress import showing_progress
from tui.request import CODEPAGE_NEEDS_RELEASE, Request
from tui.wording import counted, lint_summary, some_of

_UNTRIED = "us-utf8 follows from the game's rules, but has not been tried in the game"


def configure(parser: Parser) -> None:
    about = "a .po, OniSplit's .xml or a subtitle .txt, or a folder of them and of .oni files"
    parser.add_argument("source", metavar="SOURCE", help=about)
    parser.add_context(always_drafts=True)
    about = "the package's folder: five digits and a name, as in 45000German"
    parser.add_argument("-o", "--output", type=Path, required=True, metavar="DIR", help=about)
    about = "replace an earlier build, keeping what was added to it and an edited Mod_Info.cfg"
    parser.add_argument("--force", action="store_true", help=about)


def run(options: Namespace) -> Status:
    destination = Destination(options.output, replace=options.force)
    request = Request(
        [options.source], options.game, options.platform, drafting=drafting_of(options)
    )
    (opened,) = request.open()
    if (source := opened.oni) is None or is_whole_game(source.plan, source.path):
        raise OniError.at(opened.path, "is no mod of Oni; build from a .po, .xml or .txt")
    if options.codepage is not None and not options.release.stated:
        raise OniError(CODEPAGE_NEEDS_RELEASE)
    with showing_progress("checking") as progress:
        build = Build(source, options.release, progress)
    report = build.report
    print_findings(report.findings)
    flush()
    status = finish(report.errors, status_of(report.counts))
    if status in (Status.FOUND, Status.BAD_INPUT):
        warn(f"{lint_summary(report)}; nothing was written")
        return status
    unused = build.unused_files()  # now, as the package may be written into its source's folder
    with advising_force():
        kept = destination.write(build.files(), source.input_files())
    warn(lint_summary(report))
    for remark in _remarks(build, options.output, kept, unused):
        warn(remark)
    name = options.output.resolve().name
    say(f"wrote {counted(len(build.changed), '.oni file')} to {options.output}")
    if number_of(name) is None:
        say("The installer needs five digits at the start of the folder's name, so rename it.")
    say(f"To install it, copy {name} into Oni's AE/AEInstaller/packages,")
    say("then tick it in the Anniversary Edition's installer and choose Install.")
    return status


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
