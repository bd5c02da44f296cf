"""Reads and writes bytes. A write is whole or not at all."""

import errno
import os
import stat
from contextlib import suppress
from pathlib import Path

from rules._core import limits
from rules._core.errors import FeuilletError
from rules._core.text import Text, _

TEMPORARY_PREFIX = ".feuillet-"


class FileError(FeuilletError):
    def __init__(self, path: Path, cause: Text) -> None:
        super().__init__(_("{file}: {cause}", file=printable(path), cause=cause))
        self.path = path
        self.cause = cause


class Missing(FileError):
    pass


class Damaged(FileError):
    """It was read, but is not a file of ours: broken, or still being written by another program."""


def printable(path: Path | str) -> str:
    """A file name may hold bytes that are not text."""
    return str(path).encode("utf-8", "replace").decode()


def identity(path: Path) -> str:
    """The same for every way of naming one file."""
    return os.path.normcase(os.path.realpath(path))


def file_error(path: Path, error: OSError) -> FileError:
    if isinstance(error, FileNotFoundError | NotADirectoryError):
        return Missing(path, _("the file or its folder does not exist"))
    causes = {
        errno.ENOSPC: _("the disk is full"),
        errno.EDQUOT: _("the disk is full"),
        errno.EACCES: _("the file or its folder is read-only or locked"),
        errno.EPERM: _("the file or its folder is read-only or locked"),
        errno.EROFS: _("the file or its folder is read-only or locked"),
        errno.EEXIST: _("a file of that name already exists"),
        errno.EISDIR: _("this is a folder, not a file"),
        errno.ENAMETOOLONG: _("the name is too long"),
    }
    return FileError(path, causes.get(error.errno or 0, error.strerror or str(error)))


def read_bytes(path: Path, most: int = limits.FILE_BYTES) -> bytes:
    try:
        with path.open("rb") as file:
            data = file.read(min(most, os.fstat(file.fileno()).st_size or most) + 1)
    except OSError as error:
        raise file_error(path, error) from None
    if len(data) > most:
        raise too_large(path, most)
    return data


def too_large(path: Path, most: int = limits.FILE_BYTES) -> FileError:
    return FileError(path, _("the file is larger than {limit} MB", limit=most // 1_000_000))


def write(path: Path, data: bytes, *, overwrite: bool = True) -> None:
    try:
        write_whole(path, data, overwrite=overwrite)
    except OSError as error:
        raise file_error(path, error) from None


def write_whole(path: Path, data: bytes, *, overwrite: bool = True, durable: bool = True) -> None:
    """Write beside the file, then swap. It follows a link, keeps permissions and respects read-only."""
    target = Path(os.path.realpath(path))
    mode = None
    with suppress(FileNotFoundError):
        mode = target.stat().st_mode
    if mode is not None and not overwrite:
        raise OSError(errno.EEXIST, "exists")
    if mode is not None and not stat.S_ISREG(mode):
        raise OSError(errno.EISDIR if stat.S_ISDIR(mode) else errno.EACCES, "not a plain file")
    if mode is not None and not (mode & 0o222 and os.access(target, os.W_OK)):
        raise OSError(errno.EACCES, "read-only")
    temporary = target.with_name(f"{TEMPORARY_PREFIX}{os.urandom(6).hex()}.tmp")
    try:
        with temporary.open("xb") as file:
            file.write(data)
            file.flush()
            if durable:
                os.fsync(file.fileno())
        if mode is not None:
            with suppress(OSError):  # some network and USB drives have no permissions
                temporary.chmod(stat.S_IMODE(mode))
        if overwrite:
            temporary.replace(target)
        else:
            _claim(temporary, target)
    finally:
        with suppress(OSError):
            temporary.unlink()
    if durable:
        _flush_folder(target.parent)


def _claim(temporary: Path, target: Path) -> None:
    """A link fails if the name was taken meanwhile, where a rename would overwrite."""
    try:
        os.link(temporary, target)
    except OSError:
        if target.exists():
            raise OSError(errno.EEXIST, "exists") from None
        temporary.rename(target)  # FAT has no links


def _flush_folder(folder: Path) -> None:
    with suppress(OSError):  # Windows cannot open a folder
        handle = os.open(folder, os.O_RDONLY)
        try:
            os.fsync(handle)
        finally:
            os.close(handle)
