"""Print the line that the game would find for a name. Status 1 if there is none.

example:
  oniscope lookup ~/Oni --sound c01_01_01 --why
"""

from argparse import Namespace

from oni.query.askers import askers
from oni.texts.lookup import look_up
from tui.cli.options import Parser, oni_source
from tui.cli.output import Status, say, warn
from tui.cli.remarks import advise_encoding, name_skipped_lines


def configure(parser: Parser) -> None:
    parser.add_source()
    name = parser.add_mutually_exclusive_group(required=True)
    name.add_argument("--sound", metavar="NAME", help="a sound's name, for its subtitle")
    name.add_argument("--message", metavar="NAME", help="a message's name")
    parser.add_argument(
        "--why", action="store_true", help="also say which key answers, why, and who asks for it"
    )


def run(options: Namespace) -> Status:
    source, release = oni_source(options)
    encoding = release.encoding
    sound = options.sound is not None
    name = encoding.encode(options.sound if sound else options.message)
    answer = look_up(source, name, sound=sound)
    name_skipped_lines(source)
    references = askers(source)
    if answer.entry is None:
        warn(f"no line: {answer.why}")
        for ask in references.of_name(name, sound=sound) if options.why else ():
            warn(f"asked for by {ask.where}")
        return Status.FOUND
    say(encoding.show(answer.entry.text))
    if options.why:
        say(f"from {answer.address}: {answer.why}")
        for entry in answer.passed_over:
            say(f"passed over, as it comes later: {encoding.show(entry.key)}")
        for ask in references.of(source.locate(answer.address)[0], answer.address):
            say(f"asked for by {ask.where}: {ask.what}")
        for error in references.errors:
            warn(f"more may ask for it: {error}")
    advise_encoding(source, release, [answer.entry.text])
    return Status.FINE
