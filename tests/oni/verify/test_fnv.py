import random

import pytest

from oni.verify.fnv import fnv1a


@pytest.mark.parametrize(
    ("data", "value"), [(b"", 0x811C9DC5), (b"a", 0xE40C292C), (b"foobar", 0xBF9CF968)]
)
def test_the_published_vectors(data, value):
    assert fnv1a(data) == value


@pytest.mark.parametrize("length", [4095, 4096, 4097, 8192, 8448, 70_001])
@pytest.mark.parametrize("start", [0x811C9DC5, 0, 0xFFFFFFFF])
@pytest.mark.parametrize("alphabet", [range(256), [0], [255], [0, 255]])
def test_lanes_give_what_the_definition_gives(length, start, alphabet):
    data, value = bytes(random.Random(length).choices(alphabet, k=length)), start
    for byte in data:
        value = (value ^ byte) * 0x01000193 % 2**32
    assert fnv1a(data, start) == value
