"""Makes a Windows Python on Linux, from pinned parts, and runs it.

`uv run --group bundle python -m tools.wine -m pytest` runs the tests as a Windows program.
It needs Debian, and root. All of it stays in build/wine, and each part is made once.
Debian 12's Wine cannot start Qt, so Debian 13's runs in a root folder of its own, without the network.
"""

import asyncio
import os
import re
import shutil
import subprocess
import sys
from collections.abc import Iterator, Sequence
from contextlib import contextmanager
from pathlib import Path

ROOT = Path(__file__).parent.parent
WORK = ROOT / "build" / "wine"
DEBIAN, PREFIX = WORK / "debian", WORK / "prefix"
PYTHON, SYSTEM = PREFIX / "drive_c" / "python", PREFIX / "drive_c" / "windows" / "system32"
PACKAGES = PYTHON / "Lib" / "site-packages"
# conda-forge's Python, and those of its libraries that go into the installer.
PINNED = (
    "python=3.11.16 bzip2=1.0.8 libexpat=2.8.1 libffi=3.7.0 liblzma=5.8.3 libzlib=1.3.2 openssl=3.6.4"
    " vc14_runtime=14.51.36247"
)
_ICU = "78"
_TOOLS = ("mmdebstrap", "debian-archive-keyring", "nsis", "binutils-mingw-w64-x86-64", "xvfb")
_IN_DEBIAN = (
    "wine,wine64,fonts-wine,fonts-dejavu-core,libfreetype6,libfontconfig1,"
    "libxcomposite1,libxcursor1,libxfixes3,libxi6,libxinerama1,libxrandr2,libxrender1"
)
_ENTER = """root=$1; for folder in /proc /dev /tmp "$2"; do
    mkdir -p "$root$folder"; mount --rbind "$folder" "$root$folder"
done; shift 2; exec chroot "$root" "$@"
"""


@contextmanager
def windows() -> Iterator[None]:
    """Make what is missing, and keep a display and Wine's services running meanwhile."""
    if os.geteuid():
        raise SystemExit("Run it as root: it installs packages, and runs Wine in a root folder of its own.")
    _install_debian()
    PREFIX.mkdir(exist_ok=True)
    with _display():
        try:
            # The services outlive each command, so they must not hold the pipes of one.
            starting = _in_debian("sh", "-c", "wineserver -p && wine64 winecfg -v win10")
            subprocess.run(starting, stdout=subprocess.DEVNULL, stderr=subprocess.DEVNULL, check=True)
            _install_python()
            _install_stand_ins()
            yield
        finally:
            subprocess.run(_in_debian("wineserver", "-k"))


def python() -> list[str]:
    """Return what runs the Windows Python in the project's folder, inside `windows`."""
    return _in_debian("wine64", r"C:\python\python.exe")


def _in_debian(*words: str) -> list[str]:
    variables = {
        "PATH": "/usr/bin:/usr/lib/wine",
        "HOME": WORK,
        "USER": "player",
        "LANG": "C.UTF-8",
        "DISPLAY": os.environ["DISPLAY"],
        "WINEPREFIX": PREFIX,
        "WINEDEBUG": "-all",
        "WINEDLLOVERRIDES": "mscoree,mshtml=;mscms=n",
        "WINEPATH": r"C:\python\Library\bin",  # conda keeps the DLLs of Python's own modules there.
        # Wine passes a variable of Qt's only under this prefix. The tests' platform needs a folder of fonts.
        "WINEQT_QPA_FONTDIR": f"Z:{ROOT / 'resources' / 'fonts'}",
    }
    entering = ["unshare", "--mount", "--net", "sh", "-ec", _ENTER, "sh", str(DEBIAN), str(ROOT)]
    return [
        *entering,
        "env",
        "-i",
        "-C",
        str(ROOT),
        *(f"{key}={each}" for key, each in variables.items()),
        *words,
    ]


@contextmanager
def _display() -> Iterator[None]:
    if "DISPLAY" in os.environ:
        yield
        return
    screen = ["Xvfb", "-displayfd", "1", "-screen", "0", "1366x768x24", "-nolisten", "tcp", "-noreset"]
    with subprocess.Popen(screen, stdout=subprocess.PIPE, text=True) as server:
        assert server.stdout
        os.environ["DISPLAY"] = f":{server.stdout.readline().strip()}"
        try:
            yield
        finally:
            server.terminate()


def _run(*words: object) -> str:
    return subprocess.run(
        list(map(str, words)), check=True, stdout=subprocess.PIPE, text=True, cwd=ROOT
    ).stdout


@contextmanager
def _whole_or_absent(folder: Path) -> Iterator[None]:
    """A part that is there is taken for made, so one that was interrupted must not stay."""
    try:
        yield
    except BaseException:
        shutil.rmtree(folder, ignore_errors=True)
        raise


def _install_debian() -> None:
    if subprocess.run(["dpkg", "-s", *_TOOLS], capture_output=True).returncode:
        _run("apt-get", "update", "-qq")
        _run("apt-get", "install", "-y", "-qq", "--no-install-recommends", *_TOOLS)
    if DEBIAN.exists():
        return
    WORK.mkdir(parents=True, exist_ok=True)
    # It takes this computer's own Debian mirror, if it has one.
    mirrors = _run("apt-get", "indextargets", "--format", "$(REPO_URI)", "Label: Debian").split()
    keyring = "/usr/share/keyrings/debian-archive-keyring.gpg"
    source = [f"deb [signed-by={keyring}] {each} trixie main" for each in mirrors[:1]]
    with _whole_or_absent(DEBIAN):
        options = ("--quiet", "--variant=essential", "--dpkgopt=force-unsafe-io", f"--include={_IN_DEBIAN}")
        _run("mmdebstrap", *options, "trixie", DEBIAN, *source)


def _from_conda(wanted: Sequence[str], folder: Path) -> None:
    import rattler

    async def install() -> None:
        records = await rattler.solve(["conda-forge"], wanted, platforms=["win-64", "noarch"])
        await rattler.install(records, folder, platform=rattler.Subdir("win-64"), show_progress=False)

    if not folder.exists():
        with _whole_or_absent(folder):
            asyncio.run(install())


def _install_python() -> None:
    """The project itself is only named there: its code is read from this folder."""
    _from_conda(PINNED.split(), PYTHON)
    for_windows = ("--python-platform", "windows", "--python-version", "3.11", "--target", PACKAGES)
    locks = ("-r", "requirements.lock", "-r", "tools/bundle.lock")
    _run("uv", "pip", "install", "--quiet", *for_windows, *locks)
    _run("uv", "pip", "install", "--quiet", *for_windows, "--no-deps", "--reinstall", ".")
    for name in ("desktop", "ui", "rules", "resources"):
        shutil.rmtree(PACKAGES / name)
    (PACKAGES / "feuillet.pth").write_text(f"Z:{ROOT}\n")


def _install_stand_ins() -> None:
    """Qt needs two DLLs of Windows that Wine lacks or that abort. PyInstaller leaves system32 out."""
    if (SYSTEM / "icuuc.dll").exists():
        return
    (source := WORK / "fail.s").write_text(".globl fail\nfail: xor %eax, %eax\nret\n")
    _run("x86_64-w64-mingw32-as", "-o", WORK / "fail.o", source)
    # Each call for a colour profile is told that there is none.
    _write_dll("mscms.dll", PACKAGES / "PySide6" / "plugins" / "platforms" / "qwindows.dll", "fail")
    _from_conda([f"icu={_ICU}"], WORK / "icu")
    for name in ("uc", "dt"):
        shutil.copy(WORK / "icu" / "Library" / "bin" / f"icu{name}{_ICU}.dll", SYSTEM)
    _write_dll("icuuc.dll", PACKAGES / "PySide6" / "Qt6Core.dll", f"icuuc{_ICU}.{{name}}_{_ICU}")


def _write_dll(name: str, user: Path, target: str) -> None:
    """It exports what `user` imports from it, and sends each call to `target`."""
    table = (
        _run("x86_64-w64-mingw32-objdump", "-p", user).partition(f"DLL Name: {name}")[2].partition("\n\n")[0]
    )
    functions = re.findall(r"(?m)^\s*[0-9a-f]+\s.*\s(\w+)$", table)
    exports = "".join(f"{each} = {target.format(name=each)}\n" for each in functions)
    (definition := WORK / f"{name}.def").write_text(f"EXPORTS\n{exports}")
    _run("x86_64-w64-mingw32-ld", "--shared", "-e", "0", "-o", SYSTEM / name, definition, WORK / "fail.o")


if __name__ == "__main__":
    with windows():
        sys.exit(subprocess.run([*python(), *sys.argv[1:]]).returncode)
