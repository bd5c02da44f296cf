"""The manual's examples run, and its links lead somewhere."""

import re
import shlex
from pathlib import Path

ROOT = Path(__file__).parent.parent
PAGES = [ROOT / "README.md", *sorted((ROOT / "docs").rglob("*.md"))]


def test_the_examples_run(cli, tmp_path, monkeypatch, qapp):
    monkeypatch.chdir(tmp_path)
    commands = re.findall(
        r"^feuillet (.*)$", (ROOT / "docs" / "dev" / "command-line.md").read_text("utf-8"), re.MULTILINE
    )
    assert commands
    for command in commands:
        cli(*shlex.split(command))


def test_the_example_file_opens(cli, tmp_path):
    example = re.search(
        r"```json\n(.*?)```", (ROOT / "docs" / "dev" / "files.md").read_text("utf-8"), re.DOTALL
    )[1]
    (tmp_path / "ida.json").write_text(example)
    assert cli("get", tmp_path / "ida.json", "name") == '"Ida Bell"\n'


def test_links_lead_somewhere():
    links = [
        (page, link) for page in PAGES for link in re.findall(r"\]\(([^)#:]+)[)#]", page.read_text("utf-8"))
    ]
    assert links and [(page.name, link) for page, link in links if not (page.parent / link).exists()] == []
