from dataclasses import dataclass, field

import numpy as np
import polars as pl
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from doleances.reading import Column, Kind
from doleances.workspace import codec


@dataclass(frozen=True)
class Parts:
    frame: pl.DataFrame
    arrays: dict[str, np.ndarray]
    names: tuple[str, ...]


@dataclass(frozen=True)
class LaterParts:
    names: tuple[str, ...]
    added: dict[str, int] = field(default_factory=dict)


@pytest.fixture
def parts():
    return Parts(pl.DataFrame({"a": ["é", None]}), {"mean": np.arange(6, dtype=np.float16).reshape(2, 3)}, ("x",))


@settings(derandomize=True, max_examples=50, deadline=None)
@given(
    st.builds(
        Column,
        number=st.integers(1, 999),
        title=st.text(),
        label=st.text(),
        kind=st.sampled_from(Kind),
        filled=st.integers(0, 10**7),
        choices=st.lists(st.text()).map(tuple),
    )
)
def test_a_record_comes_back_the_same(column):
    loaded = codec.from_json(Column, codec.to_json(column))
    assert loaded == column
    assert loaded.kind is column.kind


def test_frames_and_arrays_come_back_the_same(parts, tmp_path):
    folder = tmp_path / "a [folder] like a pattern"
    codec.save(parts, folder)
    loaded = codec.load(Parts, folder)
    assert loaded.frame.equals(parts.frame)
    np.testing.assert_array_equal(loaded.arrays["mean"], parts.arrays["mean"], strict=True)


def test_a_class_may_gain_and_lose_fields(parts, tmp_path):
    codec.save(parts, tmp_path / "parts")
    assert codec.load(LaterParts, tmp_path / "parts") == LaterParts(("x",))


def test_one_changed_bit_in_any_file_is_noticed(parts, tmp_path):
    folder = tmp_path / "parts"
    checksum = codec.save(parts, folder)
    files = list(folder.iterdir())
    assert len(files) == 3
    for file in files:
        written = file.read_bytes()
        file.write_bytes(written[:-2] + bytes([written[-2] ^ 1]) + written[-1:])
        assert not codec.intact(folder, checksum)
        file.write_bytes(written)
    assert codec.intact(folder, checksum)


def test_a_file_that_the_system_adds_is_no_damage(parts, tmp_path):
    checksum = codec.save(parts, tmp_path / "parts")
    (tmp_path / "parts" / ".DS_Store").write_bytes(b"x")
    assert codec.intact(tmp_path / "parts", checksum)
