"""What the shapes of every format share."""

MIB = 1 << 20
SHAPES = {}


def shape(*groups):
    """In a command, SOURCE is the file, SOUND a sound one of its game, and OUT a free name."""

    def register(build):
        SHAPES[build.__name__] = build, [case for group in groups for case in group]
        return build

    return register


def patch(path, offset, data):
    with path.open("r+b") as file:
        file.seek(offset)
        file.write(data)
    return path
