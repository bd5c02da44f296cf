"""Bring the French catalogues up to date with the source: `python -m tools.catalogues [DOMAIN…]`.

It lists the messages that still need a translation. With `--fill FILE`, it first takes translations from a
text file of lines `NUMBER translation`, numbered as in that list, with ` || ` before a plural form.
"""

import argparse
import ast
import re
from pathlib import Path

from babel.messages.catalog import Catalog, Message
from babel.messages.pofile import read_po, write_po

from rules import game_ids

ROOT = Path(__file__).parent.parent
# The functions that make messages, and how many forms each takes.
KEYWORDS = {"_": 1, "tr": 1, "plural": 2, "trn": 2}


def domains() -> list[str]:
    return ["core", *game_ids()]


def catalogue_file(domain: str) -> Path:
    return ROOT / "resources" / "translations" / "fr" / f"{domain}.po"


def source_files(domain: str) -> list[Path]:
    def domain_of(file: Path) -> str:
        parts = file.relative_to(ROOT).parts
        return parts[2] if parts[1] in ("games", "_games") and len(parts) > 3 else "core"

    files = (file for top in ("rules", "ui", "desktop") for file in (ROOT / top).rglob("*.py"))
    return sorted(file for file in files if domain_of(file) == domain)


def messages_in(file: Path) -> list[str | tuple[str, ...]]:
    """Babel's extractor misses calls inside f-strings on Python 3.11."""
    calls = (node for node in ast.walk(ast.parse(file.read_text("utf-8"))) if isinstance(node, ast.Call))
    found: list[str | tuple[str, ...]] = []
    for call in sorted(calls, key=lambda each: (each.lineno, each.col_offset)):
        count = KEYWORDS.get(getattr(call.func, "id", "") or getattr(call.func, "attr", ""), 0)
        if forms := [str(each.value) for each in call.args[:count] if isinstance(each, ast.Constant)]:
            found.append(forms[0] if count == 1 else tuple(forms))
    return found


def stored(domain: str) -> Catalog:
    if not catalogue_file(domain).exists():
        return Catalog(locale="fr")
    with catalogue_file(domain).open("rb") as file:
        return read_po(file, locale="fr")


def updated(domain: str) -> Catalog:
    """The messages of the source, with the translations that the stored catalogue has for them."""
    old = stored(domain)
    new = Catalog(locale="fr", project="Feuillet", fuzzy=False, header_comment="")
    new.mime_headers = [("Plural-Forms", "nplurals=2; plural=(n > 1);")]
    for file in source_files(domain):
        for source in messages_in(file):
            known = old.get(source if isinstance(source, str) else source[0])
            text = known.string if known and known.id == source else ""
            new.add(source, text if isinstance(text, str | None) else tuple(text[:2]))
    return new


def missing(catalogue: Catalog) -> list[Message]:
    return [entry for entry in catalogue if entry.id and not (entry.string and all(entry.string))]


def french_spacing(text: str) -> str:
    """Curly apostrophes, and spaces that keep punctuation with its word at the end of a line."""
    return re.sub(r" (?=[:;?!»%])|(?<=«) ", "\u00a0", text.replace("'", "’"))


def fill(catalogue: Catalog, lines: list[str]) -> None:
    wanted = missing(catalogue)
    for line in filter(str.strip, lines):
        number, _space, text = line.partition(" ")
        entry, forms = wanted[int(number) - 1], french_spacing(text).replace("\\n", "\n").split(" || ")
        entry.string = tuple(forms) if entry.pluralizable else forms[0]


def write(domain: str, catalogue: Catalog) -> None:
    # Dates in the header would make every update a change.
    header = 'msgid ""\nmsgstr "Language: fr\\nContent-Type: text/plain; charset=utf-8\\n'
    header += 'Plural-Forms: nplurals=2; plural=(n > 1);\\n"\n\n'
    with catalogue_file(domain).open("wb") as file:
        file.write(header.encode())
        write_po(file, catalogue, width=0, no_location=True, omit_header=True, sort_output=True)


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("domains", nargs="*")
    parser.add_argument("--fill", type=Path)
    arguments = parser.parse_args()
    for domain in arguments.domains or domains():
        catalogue = updated(domain)
        if arguments.fill:
            fill(catalogue, arguments.fill.read_text("utf-8").splitlines())
        write(domain, catalogue)
        for number, entry in enumerate(missing(catalogue), 1):
            text = entry.id if isinstance(entry.id, str) else " || ".join(entry.id)
            print(number, text.replace("\n", "\\n"))


if __name__ == "__main__":
    main()
