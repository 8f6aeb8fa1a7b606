"""Every text as a table."""

import csv
from collections.abc import Sequence
from io import StringIO

from oni.encoding.releases import Release
from oni.texts import Text

COLUMNS = ("address", "box", "key", "text")


def text_record(text: Text, release: Release) -> dict[str, str]:
    """Return a text's row of the table, by column name."""
    show = text.encoding(release).show
    values = (
        text.address,
        str(text.place) if text.is_drawn else "none",
        show(text.key or b""),
        show(text.data),
    )
    return dict(zip(COLUMNS, values, strict=True))


def table(texts: Sequence[Text], release: Release, delimiter: str) -> str:
    """Return the texts as CSV with the given delimiter, under a row of column names."""
    file = StringIO()
    writer = csv.writer(file, delimiter=delimiter, lineterminator="\n")
    writer.writerow(COLUMNS)
    writer.writerows(map(_as_text, text_record(text, release).values()) for text in texts)
    return file.getvalue()


def _as_text(cell: str) -> str:
    """Return a cell with an apostrophe in front if a spreadsheet would take it for a formula."""
    return f"'{cell}" if cell.lstrip().startswith(("=", "+", "-", "@")) else cell
