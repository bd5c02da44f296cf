"""The licences of all that comes with Feuillet: for About, and for the installer's folder."""

import json
import re
from collections.abc import Iterator
from importlib import metadata

from ui._resources import RESOURCES


def licences() -> dict[str, str]:
    """Each text by the name of what it covers, Feuillet's own first."""
    own, *libraries = _distributions("feuillet", set())
    files = [*(RESOURCES / "licences").glob("*.txt"), *RESOURCES.glob("*/*-LICENSE.txt")]
    others = {file.stem.removesuffix("-LICENSE"): file.read_text("utf-8") for file in files}
    # Qt's wheels carry none, so theirs is among our files.
    others |= {each.name: _text(each) for each in libraries if not re.match("(?i)pyside|shiboken", each.name)}
    others["Rust crates"] += "".join(f"\n{crate}" for each in libraries for crate in _crates_in(each))
    return {"Feuillet": _text(own), **{name: others[name] for name in sorted(others, key=str.casefold)}}


def _distributions(name: str, seen: set[str], extras: str = "") -> Iterator[metadata.Distribution]:
    """That one, then all that it needs and that is installed."""
    try:
        found = metadata.distribution(name)
    except metadata.PackageNotFoundError:  # it is for another system
        return
    if found.name not in seen:
        seen.add(found.name)
        yield found
        for requirement in found.requires or ():
            needed = re.match(r"([\w.-]+)(?:\[(.*?)\])?", requirement)
            extra = re.search(r"""extra == ["'](.*?)["']""", requirement)
            if needed and (not extra or extra[1] in extras.split(",")):
                yield from _distributions(needed[1], seen, needed[2] or "")


def _text(distribution: metadata.Distribution) -> str:
    files = (each for each in distribution.files or () if each.parts[0].endswith(".dist-info"))
    return "\n\n".join(each.read_text() for each in files if re.search("(?i)licen[cs]e|copying", str(each)))


def _crates_in(distribution: metadata.Distribution) -> Iterator[str]:
    """A wheel that holds Rust lists its crates in its bill of materials, so the list follows each upgrade."""
    for file in (each for each in distribution.files or () if each.name.endswith(".cyclonedx.json")):
        for crate in json.loads(file.read_text()).get("components", ()):
            if crate.get("scope") == "required" and crate.get("purl", "").startswith("pkg:cargo/"):
                terms = ", ".join(each.get("expression", "") for each in crate.get("licenses", ()))
                authors = re.sub(r"\s*<.*?>", "", crate.get("author") or "its contributors")
                yield f"{crate['name']} {crate['version']} ({terms}), copyright {authors}"
