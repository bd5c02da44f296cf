"""Helpers for the lines of a report."""

from rules._core.actions import Report
from rules._model.text import Catalogue, Text
from rules.games.verne._character import Naturalist

_ = Catalogue("verne")


def with_name(naturalist: Naturalist, line: Text) -> Text:
    return _("{name}: {line}", name=naturalist.title, line=line)


def with_lines(report: Report, *lines: Text, **facts: object) -> Report:
    return report._replace(lines=(*report.lines, *lines), facts={**report.facts, **facts})
