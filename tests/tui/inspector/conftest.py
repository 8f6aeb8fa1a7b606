import pytest
from textual.css.stylesheet import Stylesheet


@pytest.fixture(scope="session", autouse=True)
def _css_is_parsed_once():
    """Textual keeps what it has parsed only for one app, and each test has its own."""
    parse, parsed = Stylesheet._parse_rules, {}

    def remembering(sheet, *source, **options):
        key = source, *options.items(), *sheet._variables.items()
        if key not in parsed:
            parsed[key] = parse(sheet, *source, **options)
        return parsed[key]

    with pytest.MonkeyPatch.context() as patch:
        patch.setattr(Stylesheet, "_parse_rules", remembering)
        yield
