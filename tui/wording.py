"""Small turns of phrase that the commands and the inspector share."""


def counted(count: int, thing: str) -> str:
    return f"{count:,} {thing}{'s' * (count != 1)}"
