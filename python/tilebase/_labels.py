"""The output file of `dask.label`: a line of JSON for each answer, which one call at a time may add to."""

import errno
import json
import os
import re
import sys
from collections.abc import Iterator
from contextlib import contextmanager
from os import PathLike
from typing import Any, BinaryIO

Record = dict[str, Any]


@contextmanager
def locked(path: str | PathLike[str]) -> Iterator[BinaryIO]:
    """The file, to read and to append to. The system drops the lock when it is closed, or the process dies."""
    with open(path, "a+b") as file:
        file.seek(0)
        try:
            if sys.platform == "win32":
                import msvcrt

                msvcrt.locking(file.fileno(), msvcrt.LK_NBLCK, 1)
            else:
                import fcntl

                fcntl.flock(file, fcntl.LOCK_EX | fcntl.LOCK_NB)
        except (BlockingIOError, PermissionError):
            raise BlockingIOError(errno.EAGAIN, "the output is locked by another call", os.fspath(path)) from None
        yield file


def recorded(file: BinaryIO, asked: list[Record], paths: bool) -> dict[int, Record]:
    """The answers of an earlier run. A last line that it did not finish is cut off the file."""
    *lines, rest = file.read().split(b"\n")
    done = {}
    for number, line in enumerate(lines, 1):
        try:
            record = json.loads(line)
            question = asked[record["index"]]
            is_ours = record.items() >= question.items() and record.keys() == _answers(question, paths)[0].keys()
        except (ValueError, LookupError, TypeError, AttributeError):
            is_ours = False
        if not is_ours:
            raise _foreign(file, number)
        done[record["index"]] = record
    if rest:
        # After a power cut, bytes that never reached the disk read as NUL.
        if not _starts_an_answer(rest.rstrip(b"\0"), asked, paths):
            raise _foreign(file, len(lines) + 1)
        file.truncate(file.tell() - len(rest))
    return done


def append(file: BinaryIO, record: Record) -> None:
    file.write(json.dumps(record).encode() + b"\n")
    file.flush()
    os.fsync(file.fileno())


def is_limited(question: Record) -> bool:
    return "effort" in question or "time_limit" in question


def _answers(question: Record, paths: bool) -> list[Record]:
    """Every answer is one of these, but for its numbers and its moves."""
    endings: list[Record] = [{"distance": 0}, {"distance": -1}]
    if is_limited(question):
        bounds = [(0, 0, 0), (0, 0, None), (None, None, -1)]
        endings = [{"length": length, "lower": lower, "distance": distance} for length, lower, distance in bounds]
    if paths:
        endings = [ending | {"path": None if ending["distance"] == -1 else ""} for ending in endings]
    return [question | ending for ending in endings]


def _starts_an_answer(text: bytes, asked: list[Record], paths: bool) -> bool:
    text = re.sub(rb'(?<="path": ")[udlr]+', b"", re.sub(rb'("(?:length|lower|distance)": )\d+', rb"\g<1>0", text))
    return any(json.dumps(answer).encode().startswith(text) for record in asked for answer in _answers(record, paths))


def _foreign(file: BinaryIO, line: int) -> ValueError:
    return ValueError(f"{file.name}: line {line} is no answer to this call; give another output file")
