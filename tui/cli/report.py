"""Write one web page with lint's verdict, and every text as the player sees it.

It is written whatever the verdict, and the status is lint's.

examples:
  oniscope report MyProject -o report.html
  oniscope report ~/TA --language german -o german.html
"""

from argparse import Namespace

from tui.cli.lint import add_judging, conclude, judged
from tui.cli.options import Parser
from tui.cli.output import Status, warn, write_file
from tui.cli.progress import showing_progress
from tui.reporting import web_page


def configure(parser: Parser) -> None:
    add_judging(parser)
    parser.add_argument("--all", action="store_true", help="also the texts that a mod leaves alone")
    parser.add_output("the page to write", required=True)


def run(options: Namespace) -> Status:
    source, report = judged(options)
    with showing_progress("drawing") as progress:
        page = web_page(
            source, report, options.level, with_unchanged=options.all, progress=progress
        )
    write_file(options.output, page, source, options.force, ".html")
    status = conclude(source, report, options)
    warn(f"wrote {options.output}")
    return status
