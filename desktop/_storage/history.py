"""Dated versions of each character and party, kept on this computer.

The clock may be wrong, so versions go by the order of saving, and their age never removes them.
"""

import hashlib
import os
import re
import time
import zlib
from collections.abc import Iterator, Sequence
from contextlib import contextmanager, suppress
from contextvars import ContextVar
from pathlib import Path
from typing import NamedTuple

from desktop._folders import state_folder
from desktop._storage.disk import Damaged, discard, file_error, write_whole
from desktop._storage.file_format import PARTY_FORMAT, FileContent, decode
from desktop._storage.row_blocks import ROWS_IN_A_BLOCK, Block
from rules._model.text import _

MOST_BYTES = 40_000_000
# Behind this many newer versions, one is dropped if the next was saved in the same span of seconds.
THINNING = ((600, 6 * 3_600), (200, 600))
_THIN_EVERY = 20
_PICTURE = re.compile(rb'"[A-Za-z0-9+/=]{4096,}"')
# What many versions share is stored once, and marked in each: a picture by a 0 byte, a block of rows by a 1.
_MARK = re.compile(rb"([\x00\x01])([0-9a-f]{32})\1")
_LISTS = re.compile(rb'\n    "(log|records)": \[(?=[\n\x01])')
# The first number orders the versions. It is their time too, unless the clock went back.
_NAME = re.compile(r"([0-9]{19})-([0-9a-f]{32})(-kept)?(?:-at([0-9]{1,19}))?\.version")
_moment = ContextVar("moment", default=0)
_LATEST_TIME = 9 * 10**18


def digest(data: bytes | str) -> str:
    return hashlib.sha256(data if isinstance(data, bytes) else os.fsencode(data)).hexdigest()[:32]


def checksum(data: bytes) -> str:
    """Enough to tell whether a file has changed, and far quicker than a digest."""
    return f"{len(data)}-{zlib.crc32(data):08x}"


class Version(NamedTuple):
    file: Path
    time: float
    revision_digest: str
    kept: bool  # one side of a conflict: only the bound on size removes it

    def load(self) -> FileContent:
        return decode(self._unpacked(), self.file)

    def outline(self) -> tuple[FileContent, int]:
        """Load it without a party's records, which are long to read, and count those."""
        data, lines = self._unpacked(blocks=False), 0
        while PARTY_FORMAT.encode() in data[:40] and (found := _LISTS.search(data)):
            start, end = found.end(), data.index(b"\n    ]", found.end())
            blocks = data.count(b"\1", start, end) // 2
            # Up to version 2, a file had a log beside its records, and either may be the longer.
            lines = max(lines, data.count(b"\n      {", start, end) + blocks * ROWS_IN_A_BLOCK)
            data = data[:start] + data[end + 5 :]
        return decode(data, self.file), lines

    def _unpacked(self, *, blocks: bool = True) -> bytes:
        def shared(mark: re.Match[bytes]) -> bytes:
            if mark[1] == b"\0":
                return self.file.with_name(f"{mark[2].decode()}.picture").read_bytes()
            return (
                zlib.decompress(self.file.with_name(f"{mark[2].decode()}.rows").read_bytes())
                if blocks
                else mark[0]
            )

        try:
            return _MARK.sub(shared, zlib.decompress(self.file.read_bytes()))
        except OSError as error:
            raise file_error(self.file, error) from None
        except zlib.error:
            raise Damaged(self.file, _("this version is damaged")) from None


@contextmanager
def at_one_moment() -> Iterator[None]:
    """The files of one action get the same time, by which a party's version finds its members'."""
    token = _moment.set(time.time_ns())
    try:
        yield
    finally:
        _moment.reset(token)


class History:
    def __init__(self, subject_id: str) -> None:
        self.folder = state_folder("history") / digest(subject_id)

    def versions(self) -> list[Version]:
        """Newest first."""
        try:
            found = [match for entry in os.scandir(self.folder) if (match := _NAME.fullmatch(entry.name))]
        except OSError:
            return []
        found.sort(key=lambda match: match[0], reverse=True)
        return [
            Version(self.folder / each[0], int(each[4] or each[1]) / 1e9, each[2], bool(each[3]))
            for each in found
        ]

    def record(
        self, parts: Sequence[bytes], revision: str, *, kept: bool = False, now: int | None = None
    ) -> Version:
        """`parts` are those of `encode_parts`. Raises OSError."""
        self.folder.mkdir(parents=True, exist_ok=True)
        marked = (
            self._set_block_aside(each) if isinstance(each, Block) else _PICTURE.sub(self._set_aside, each)
            for each in parts
        )
        packed, earlier = zlib.compress(b"".join(marked), 1), self.versions()
        # Two programs on this computer may both record the version that one of them wrote.
        if earlier and (earlier[0].revision_digest, earlier[0].kept) == (digest(revision), kept):
            with suppress(OSError):
                if earlier[0].file.read_bytes() == packed:
                    return earlier[0]
        moment = min(max(now or _moment.get() or time.time_ns(), 0), _LATEST_TIME)
        place = max(moment, int(earlier[0].file.name[:19]) + 1 if earlier else 0)
        name = f"{place:019}-{digest(revision)}{'-kept' * kept}{f'-at{moment}' * (place != moment)}.version"
        write_whole(self.folder / name, packed, durable=kept)
        if (len(earlier) + 1) % _THIN_EVERY == 0 or len(packed) > MOST_BYTES // 400:
            self.thin(self.versions())
        return Version(self.folder / name, moment / 1e9, digest(revision), kept)

    def thin(self, versions: list[Version]) -> None:
        survivors: list[Version] = []
        for version in versions:
            span = next((span for newer, span in THINNING if len(survivors) >= newer), 0)
            if span and not version.kept and version.time // span == survivors[-1].time // span:
                discard(version.file)
            else:
                survivors.append(version)
        self._bound(survivors)

    def _bound(self, versions: list[Version]) -> None:
        size = sum(entry.stat().st_size for entry in os.scandir(self.folder))
        if size <= MOST_BYTES:
            return
        # Every other version goes, round after round, so that the oldest ones are not the first lost.
        while size > MOST_BYTES * 0.7 and len(versions) > 3:
            for version in versions[2:-1:2]:
                discard(version.file)
            del versions[2:-1:2]
            self._drop_unused_parts(versions)
            size = sum(entry.stat().st_size for entry in os.scandir(self.folder))

    def _drop_unused_parts(self, versions: list[Version]) -> None:
        parts = [*self.folder.glob("*.picture"), *self.folder.glob("*.rows")]
        used: set[bytes] = set()
        for version in versions if parts else ():
            with suppress(zlib.error):
                used.update(name for _kind, name in _MARK.findall(zlib.decompress(version.file.read_bytes())))
        for part in parts:
            if part.stem.encode() not in used:
                discard(part)

    def _set_block_aside(self, block: Block) -> bytes:
        if not (file := self.folder / f"{block.name}.rows").exists():
            write_whole(file, zlib.compress(block, 1))
        return b"\1" + block.name.encode() + b"\1"

    def _set_aside(self, picture: re.Match[bytes]) -> bytes:
        """A portrait is most of a file and seldom changes, so it is stored once."""
        name = digest(picture[0])
        if not (self.folder / f"{name}.picture").exists():
            write_whole(self.folder / f"{name}.picture", picture[0])
        return b"\0" + name.encode() + b"\0"
