"""The values of a JSON file, one at a time."""

import json
import re
from collections.abc import Iterator
from typing import IO, Any

from doleances.errors import DoleancesError
from doleances.reading import limits

_BLOCK = 1 << 22
_GAP = re.compile(r"(?:[\s,\ufeff]|//[^\n]*\n|```\w*)*+")
"""What may lie between two values, with the comments and fences that people leave."""
_NO_MARK = bytes(set(range(256)) - set(b'"[]{},'))


def count_records(text: IO[str]) -> int:
    """How many records a list or JSON Lines hold. Reading only brackets and commas is much faster than parsing."""
    import numpy as np

    commas = closed = depth = 0
    first = carried = b""
    while block := text.read(_BLOCK):
        escaped = (carried + block.encode()).replace(b"\\\\", b"")
        pieces = escaped.replace(b'\\"', b"").translate(None, _NO_MARK).replace(b'""', b"").split(b'"')
        # A string, or an escape in it, may go on in the next block.
        carried = b'"' * (len(pieces) % 2 == 0) + b"\\" * escaped.endswith(b"\\")
        if outside := b"".join(pieces[::2]):
            first, marks = first or outside[:1], np.frombuffer(outside, np.uint8)
            opens, closes = (np.isin(marks, list(brackets)) for brackets in (b"[{", b"]}"))
            depths = depth + np.cumsum(opens.astype(np.int8) - closes)
            commas += int(np.sum((marks == ord(",")) & (depths == 1)))
            closed += int(np.sum(closes & (depths == 0)))
            depth = int(depths[-1])
    return commas + 1 if first == b"[" else closed


class JsonStream:
    """Yields the items of a top-level list, or else each top-level value, as in JSON Lines.

    The standard decoder does the parsing. Streaming libraries refuse the NaN of pandas and the raw NUL characters
    of the official files.
    """

    def __init__(self, text: IO[str]) -> None:
        self.in_list = False
        self.unclosed = False
        self._text = text
        self._buffer = ""
        self._place = 0
        self._lines_before = 0
        self._decode = json.JSONDecoder(strict=False).raw_decode

    def __iter__(self) -> Iterator[Any]:
        self.in_list = self.unclosed = self._peek() == "["
        self._place += self.in_list
        while first := self._peek():
            if first == "]" and self.unclosed:
                self.unclosed = False
                self._place += 1
            elif self.in_list and not self.unclosed:
                raise self._invalid(self._place, "there is more after the end of the list")
            else:
                yield self._value()

    def _peek(self) -> str:
        """Move to the next value and give its first character, or nothing at the end of the file."""
        while True:
            if gap := _GAP.match(self._buffer, self._place):
                self._place = gap.end()
            if self._place < len(self._buffer) or not self._read_more():
                return self._buffer[self._place : self._place + 1]

    def _value(self) -> object:
        while True:
            try:
                value, end = self._decode(self._buffer, self._place)
            except json.JSONDecodeError as error:
                cut = error.msg.startswith("Unterminated") or len(self._buffer) - error.pos < 16
                if cut and self._read_more():
                    continue
                raise self._invalid(error.pos, error.msg.removesuffix(" at").lower()) from error
            except ValueError as error:
                raise self._invalid(self._place, "a number is too long") from error
            # A number at the end of the buffer may go on in the next block.
            if len(self._buffer) - end > 2 or not self._read_more():
                self._place = end
                return value

    def _read_more(self) -> bool:
        pending = len(self._buffer) - self._place
        if pending > limits.RECORD_CHARACTERS:
            raise DoleancesError(
                f"One JSON value is over the limit of {limits.RECORD_CHARACTERS:,} characters. "
                "Export a plain list of records, JSON Lines or CSV."
            )
        # Growing with what is pending keeps the time linear when one value spans many blocks.
        block = self._text.read(max(_BLOCK, min(2 * pending, limits.RECORD_CHARACTERS + 1 - pending)))
        if block:
            self._lines_before += self._buffer.count("\n", 0, self._place)
            self._buffer, self._place = self._buffer[self._place :] + block, 0
        return bool(block)

    def _invalid(self, place: int, cause: str) -> DoleancesError:
        line = self._lines_before + self._buffer.count("\n", 0, place) + 1
        return DoleancesError(
            f"The JSON is broken on line {line} ({cause}). Correct it or, if the file is cut short, export it again."
        )
