"""The records of a character that is played outside any party. They stay on this computer."""

from contextlib import suppress
from pathlib import Path

from desktop._folders import state_folder
from desktop._storage import disk
from desktop._storage.disk import FileError
from desktop._storage.file_format import FileContent, decode, encode
from desktop._storage.history import digest
from desktop._storage.library import read_entry
from desktop._storage.locks import PATIENCE, locked
from rules._model.changes import apply, diff, holds
from rules._party.party import Party

MOST_RECORDS = 2_000


class LocalLog:
    """Stored as a party that holds nothing else, but for the path of the character's file in its notes.

    Two copies of a character are played apart, so each has its own. One whose file has moved follows it.
    """

    def __init__(self, subject_id: str, path: Path) -> None:
        self.subject_id, self.path = subject_id, path
        self.known, self._data = Party(id="log"), b""

    @property
    def file(self) -> Path:
        return state_folder("records") / f"{digest(self.subject_id)}-{digest(disk.identity(self.path))}.json"

    def sync(self, mine: Party | None = None, patience: float = PATIENCE) -> Party:
        """Write our changes and take in another program's. A log that cannot be written stops nothing."""
        before, wanted = self.known, self.known if mine is None else mine
        with suppress(FileError), locked({self.subject_id: self.path}, patience):
            self._read()
            if wanted is before:
                return self.known
            if self.known is not before:
                wanted = apply(self.known, [each for each in diff(before, wanted) if holds(self.known, each)])
            if len(wanted.records) > MOST_RECORDS + 250:
                wanted = wanted.replace(records=wanted.records[-MOST_RECORDS:])
            data = encode(FileContent(wanted.replace(notes=disk.printable(self.path.absolute()))))
            disk.make_folder(self.file.parent)
            with suppress(OSError):
                disk.write_whole(self.file, data, durable=False)
                self.known, self._data = wanted, data
        return wanted

    def _read(self) -> None:
        others = (
            [] if self.file.exists() else list(self.file.parent.glob(f"{digest(self.subject_id)}-*.json"))
        )
        for file in [self.file, *others]:
            with suppress(FileError):
                if (data := disk.read_bytes(file)) == self._data and file == self.file:
                    return
                log = decode(data, file).value
                if isinstance(log, Party) and (
                    file == self.file or read_entry(Path(log.notes)).id != self.subject_id
                ):
                    if file != self.file:
                        disk.rename(file, self.file)
                    self.known, self._data = log, data
                    return
