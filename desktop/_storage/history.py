"""Dated versions of each character and party, kept on this computer.

The clock may be wrong, so versions go by the order of saving, and their age never removes them.
"""

import hashlib
import os
import re
import time
import zlib
from contextlib import suppress
from pathlib import Path
from typing import NamedTuple

from desktop._folders import state_folder
from desktop._storage.disk import Damaged, discard, file_error, write_whole
from desktop._storage.file_format import PARTY_FORMAT, FileContent, decode
from rules._core.text import _

MOST_BYTES = 40_000_000
# Behind this many newer versions, one is dropped if the next was saved in the same span of seconds.
THINNING = ((600, 6 * 3_600), (200, 600))
_THIN_EVERY = 20
_PICTURE = re.compile(rb'"[A-Za-z0-9+/=]{4096,}"')
_PICTURE_MARK = re.compile(rb"\0([0-9a-f]{32})\0")
# The first number orders the versions. It is their time too, unless the clock went back.
_NAME = re.compile(r"([0-9]{19})-([0-9a-f]{32})(-kept)?(?:-at([0-9]{1,19}))?\.version")
_LATEST_TIME = 9 * 10**18


def digest(data: bytes | str) -> str:
    return hashlib.sha256(data if isinstance(data, bytes) else os.fsencode(data)).hexdigest()[:32]


class Version(NamedTuple):
    file: Path
    time: float
    revision_digest: str
    kept: bool  # one side of a conflict: only the bound on size removes it

    def data(self) -> bytes:
        try:
            packed = zlib.decompress(self.file.read_bytes())
            return _PICTURE_MARK.sub(lambda mark: self._picture(mark[1].decode()), packed)
        except OSError as error:
            raise file_error(self.file, error) from None
        except zlib.error:
            raise Damaged(self.file, _("this version is damaged")) from None

    def load(self) -> FileContent:
        return decode(self.data(), self.file)

    def outline(self) -> tuple[FileContent, int]:
        """Without a party's log, which takes far longer to read than the rest; and that log's length."""
        data, lines = self.data(), 0
        if (start := data.find(b'\n    "log": [\n')) >= 0 and PARTY_FORMAT.encode() in data[:40]:
            end = data.index(b"\n    ]", start)
            data, lines = data[: start + 13] + data[end:], data.count(b"\n      {", start, end)
        return decode(data, self.file), lines

    def _picture(self, name: str) -> bytes:
        return self.file.with_name(f"{name}.picture").read_bytes()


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

    def record(self, data: bytes, revision: str, *, kept: bool = False, now: int | None = None) -> Version:
        """`data` is a file as `encode` writes it. Raises OSError."""
        self.folder.mkdir(parents=True, exist_ok=True)
        packed, earlier = zlib.compress(_PICTURE.sub(self._set_aside, data), 1), self.versions()
        # Two programs on this computer may both record the version that one of them wrote.
        if earlier and (earlier[0].revision_digest, earlier[0].kept) == (digest(revision), kept):
            with suppress(OSError):
                if earlier[0].file.read_bytes() == packed:
                    return earlier[0]
        moment = min(max(now or time.time_ns(), 0), _LATEST_TIME)
        place = max(moment, int(earlier[0].file.name[:19]) + 1 if earlier else 0)
        name = f"{place:019}-{digest(revision)}{'-kept' * kept}{f'-at{moment}' * (place != moment)}.version"
        write_whole(self.folder / name, packed, durable=kept)
        if (len(earlier) + 1) % _THIN_EVERY == 0 or len(data) > MOST_BYTES // 100:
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
            self._drop_unused_pictures(versions)
            size = sum(entry.stat().st_size for entry in os.scandir(self.folder))

    def _drop_unused_pictures(self, versions: list[Version]) -> None:
        pictures = list(self.folder.glob("*.picture"))
        used = set()
        for version in versions if pictures else ():
            with suppress(zlib.error):
                used.update(_PICTURE_MARK.findall(zlib.decompress(version.file.read_bytes())))
        for picture in pictures:
            if picture.stem.encode() not in used:
                discard(picture)

    def _set_aside(self, picture: re.Match[bytes]) -> bytes:
        """A portrait is most of a file and seldom changes, so it is stored once."""
        name = digest(picture[0])
        if not (self.folder / f"{name}.picture").exists():
            write_whole(self.folder / f"{name}.picture", picture[0])
        return b"\0" + name.encode() + b"\0"
