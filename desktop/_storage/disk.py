"""Reads and writes bytes. A write is whole or not at all."""

import errno
import os
import re
import stat
import time
from collections.abc import Callable
from contextlib import suppress
from pathlib import Path
from typing import TypeVar

from rules._model import limits
from rules._model.errors import FeuilletError
from rules._model.text import Text, _

T = TypeVar("T")
TEMPORARY_PREFIX = ".feuillet-"
WINDOWS = os.name == "nt"
RESERVED_NAME = re.compile(r"(con|prn|aux|nul|com[0-9¹²³]|lpt[0-9¹²³]) *(\..*)?", re.IGNORECASE)
FORBIDDEN_IN_NAMES = re.compile(r'[<>:"/\\|?*]')
_RETRY_SECONDS = (0.01, 0.02, 0.04, 0.08, 0.16, 0.32)
_SHARING_VIOLATIONS = (32, 33)


class FileError(FeuilletError):
    def __init__(self, path: Path, cause: Text) -> None:
        super().__init__(_("{file}: {cause}", file=printable(path), cause=cause))
        self.path = path
        self.cause = cause


class Missing(FileError):
    pass


class Replaced(Missing):
    """The file is there, but holds another character or party."""

    def __init__(self, path: Path, name: Text) -> None:
        super().__init__(path, _("it now holds another character or party, {name}", name=name))


class Damaged(FileError):
    """It was read, but is not a file of ours: broken, or still being written by another program."""


def printable(path: Path | str) -> str:
    """A file name may hold bytes that are not text."""
    return str(path).encode("utf-8", "replace").decode()


def identity(path: Path) -> str:
    """A name for a place, even an empty one, whatever links lead there."""
    try:
        return os.path.normcase(os.path.realpath(path))
    except OSError:  # a name that Windows keeps for a device
        return os.path.normcase(path.absolute())


def same_file(one: Path, other: Path) -> bool:
    """Only the system knows whether letter case, accents or a mount make two names one file."""
    try:
        return one.samefile(other)
    except OSError:
        return identity(one) == identity(other)


def retrying(step: Callable[[], T]) -> T:
    """On Windows, antivirus and sync tools hold a file for a moment after each change."""
    for delay in _RETRY_SECONDS:
        try:
            return step()
        except PermissionError as error:
            if not (WINDOWS or hasattr(error, "winerror")):
                raise
            time.sleep(delay)
    return step()


def file_error(path: Path, error: OSError, *, writing: bool = False) -> FileError:
    if cause := _windows_cause(path, error, writing):
        return FileError(path, cause)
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
        errno.ENAMETOOLONG: _("the name is too long; choose a shorter one, or a folder nearer the top"),
    }
    other = _("the system refused it ({reason})", reason=error.strerror or str(error))
    return FileError(path, causes.get(error.errno or 0, other))


def _windows_cause(path: Path, error: OSError, writing: bool) -> Text:
    """Windows answers "access denied" or "not found" for many causes, which the path itself tells apart."""
    in_use = _("another program has it open; close it there, then try again")
    if getattr(error, "winerror", 0) in _SHARING_VIOLATIONS:
        return in_use
    if not WINDOWS or error.errno in (errno.ENOSPC, errno.EEXIST):
        return ""
    if os.path.isdir(path):
        return _("this is a folder, not a file")
    if RESERVED_NAME.fullmatch(path.name):
        return _("Windows reserves this name for a device; choose another")
    if FORBIDDEN_IN_NAMES.search(path.name):
        return _('Windows does not allow < > : " | ? * in a name; choose another')
    if not os.path.exists(path) and (max(map(len, path.parts), default=0) > 255 or len(str(path)) > 259):
        return _("the name is too long; choose a shorter one, or a folder nearer the top")
    if writing and isinstance(error, FileNotFoundError) and os.path.isdir(path.parent):
        return _(
            "Windows protects this folder; allow Feuillet under Controlled folder access "
            "in Windows Security, or choose another folder"
        )
    # A swap names two files. The new one could be made, so the folder is writable.
    return in_use if isinstance(error, PermissionError) and error.filename2 else ""


def read_bytes(path: Path, most: int | None = None, *, pipe: bool = False) -> bytes:
    """Only with `pipe` does it wait for another program's output."""

    def without_waiting(name: str, flags: int) -> int:
        return os.open(name, flags | getattr(os, "O_NONBLOCK", 0))

    most = most or limits.FILE_BYTES
    try:
        if os.path.isdir(path):
            raise OSError(errno.EISDIR, "a folder")
        with retrying(lambda: open(path, "rb", opener=without_waiting)) as file:
            status = os.fstat(file.fileno())
            if not stat.S_ISREG(status.st_mode):
                if not (pipe and stat.S_ISFIFO(status.st_mode)):
                    raise FileError(path, _("this is not an ordinary file"))
                if not WINDOWS:
                    os.set_blocking(file.fileno(), True)
            data = file.read((status.st_size or most) + 1) if status.st_size <= most else None
    except OSError as error:
        raise file_error(path, error) from None
    if data is None or len(data) > most:
        raise too_large(path, most)
    return data


def too_large(path: Path, most: int = limits.FILE_BYTES) -> FileError:
    return FileError(path, _("the file is larger than {limit} MB", limit=most // 1_000_000))


def write(path: Path, data: bytes, *, overwrite: bool = True) -> None:
    try:
        write_whole(path, data, overwrite=overwrite)
    except OSError as error:
        raise file_error(path, error, writing=True) from None


def make_folder(folder: Path) -> None:
    try:
        folder.mkdir(parents=True, exist_ok=True)
    except OSError as error:
        raise file_error(folder, error, writing=True) from None


def rename(path: Path, new: Path) -> Path:
    try:
        return retrying(lambda: path.rename(new))
    except OSError as error:
        raise file_error(path, error, writing=True) from None


def discard(path: Path) -> None:
    """Remove a file of our own that may be left behind without harm."""
    with suppress(OSError):
        retrying(path.unlink)


def write_whole(path: Path, data: bytes, *, overwrite: bool = True, durable: bool = True) -> None:
    """Write beside the file, then swap. It follows a link, keeps permissions and respects read-only."""
    if WINDOWS and (RESERVED_NAME.fullmatch(path.name) or FORBIDDEN_IN_NAMES.search(path.name)):
        raise OSError(errno.EINVAL, "not a file's name")
    target = Path(os.path.realpath(path))
    mode = _mode_to_keep(target, overwrite)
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
        retrying(lambda: temporary.replace(target) if overwrite else _claim(temporary, target))
    finally:
        discard(temporary)
    if durable:
        _flush_folder(target.parent)


def check_writable(path: Path) -> None:
    try:
        _mode_to_keep(path, True)
    except OSError as error:
        raise file_error(path, error, writing=True) from None


def _mode_to_keep(target: Path, overwrite: bool) -> int | None:
    try:
        mode = retrying(target.stat).st_mode
    except FileNotFoundError:
        return None
    if not overwrite:
        raise OSError(errno.EEXIST, "exists")
    if not stat.S_ISREG(mode):
        raise OSError(errno.EISDIR if stat.S_ISDIR(mode) else errno.EACCES, "not a plain file")
    if not (mode & 0o222 and os.access(target, os.W_OK)):
        raise OSError(errno.EACCES, "read-only")
    return mode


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
