"""What is shown for the source as a whole, and for a group in the tree."""

from functools import partial

from oni.errors import OniError
from oni.source.oni import OniSource
from oni.source.packages import Package
from oni.source.ta import TaSource
from tui.drawing.rows import Row, muted, row, spread, words
from tui.outline import ArchiveNode, LevelNode, Node, PackageNode
from tui.session import Session
from tui.views.base import Host, Prose, View

_LISTED = 200
_TIPS = {
    "↓ Enter": "open a font, a subtitle or a page",
    "t": "type, and watch the game lay it out",
    "/": "search every name, key and text",
    "p": "list what is wrong",
    "?": "all the keys",
}


def group_view(host: Host, node: Node) -> View:
    if not node.key:
        return Prose(host, "Overview", partial(_overview, host.session), indent=10)
    return Prose(host, words(node.label()), partial(_group, host.session, node), indent=2)


def _fact(label: str, value: str, ink: str = "") -> Row:
    return row(muted(f" {label:9}"), (value, ink))


def _overview(session: Session) -> list[Row]:
    source = session.source
    rows: list[Row] = [[]]
    if session.is_demo:
        about = "a made-up game with no game assets, and a few faults on purpose"
        rows += [_fact("Demo", about, "title"), _fact("Yours", "oniscope PATH"), []]
    else:
        rows.append(_fact("Source", str(source.path), "title"))
    rows += _oni_facts(session, source.oni) if source.oni else []
    rows += _ta_facts(source.ta) if source.ta else []
    return [*rows, [], *(row((f" {key:9}", "key"), tip) for key, tip in _TIPS.items())]


def _oni_facts(session: Session, source: OniSource) -> list[Row]:
    levels = ", ".join(str(level.level) for level in source.levels)
    rows = [_fact("Levels", levels) if levels else _fact("Files", f"{len(source.files):,}")]
    if (lender := source.level_0) and lender not in source.levels:
        rows.append(_fact("Borrows", str(lender.path)))
    try:
        family = source.default_family()
        font = (family.address, "") if family else ("none; lend one with --game PATH", "warning")
    except OniError as error:
        font = str(error), "error"
    release = session.release
    rule = "a high byte starts a pair" if release.pairs_high_bytes else "one byte a character"
    rule = "pairs only" if release.leads(0x41) else rule
    return [
        *rows,
        _fact("Font", *font),
        _fact("Release", f"{release.name}: {release.encoding.title}; {rule}"),
        _fact("Colours", source.colours.origin),
    ]


def _ta_facts(source: TaSource) -> list[Row]:
    rows = [_fact("Holds", f"{len(source.loose)} loose fonts and {len(source.archives)} archives")]
    if source.archives:
        rows.append(_fact("Order", "the game takes the first copy of a path, from the top"))
        rows.append(_fact("Marks", "● in use   ○ hidden by another copy, or skipped"))
    return rows


def _group(session: Session, node: Node) -> list[Row]:
    if node.error:
        return [row((f"✗ {node.error}", "error"))]
    rows: list[Row] = []
    if isinstance(node, PackageNode):
        lines = Package.shown(node.package.info)
        return [row(node.package.title), *(row(muted(f"{key:18}"), line) for key, line in lines)]
    if isinstance(node, LevelNode):
        rows += [row(str(node.level.path)), row(muted(f"{node.level.platform} format")), []]
    if isinstance(node, ArchiveNode) and (source := session.source.ta):
        copies = source.packed(node.archive).values()
        if skipped := source.why_skipped(node.archive):
            rows.append(row((f"! {skipped}", "warning")))
        rows += [row(muted(f"{len(copies)} files, of which {node.count} are fonts")), []]
        listed = sorted(copies, key=lambda copy: not copy.is_font)[:_LISTED]
        return rows + [
            row(copy.path, muted(f"  {copy.size:,} B, {source.status(copy)}")) for copy in listed
        ]
    if any(type(child) is not Node for child in node.children[:1]):
        return [*rows, row(f"{node.count:,} here. ", ("Enter", "key"), " in the tree lists them.")]
    counted = (
        spread(each.label(), [muted(f"{each.count:,}")], 44) for each in node.children[:_LISTED]
    )
    return rows + list(counted)
