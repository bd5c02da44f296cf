"""A party as plain text, for the GM or for the players. It needs no Qt."""

from collections.abc import Mapping

from rules._core.report_text import gauge_text, state_name
from rules._model.text import Text, _, joined
from rules._party.health import OUT, has_fallen
from rules._party.loaded_party import LoadedParty
from rules._party.players_view import LastTime, PlayersView, SeenEntry, SeenRoll, SeenRow
from ui._language import tr, translate
from ui._text.sheet import condition_line, labelled


def party_text(loaded: LoadedParty, problems: Mapping[str, Text]) -> str:
    """Every row's figures, and none of the GM's notes."""
    party = loaded.party
    statuses = {each.id: each.status for each in party.members if each.id in party.away()}
    lines = _heading(party.title, party.fight.round)
    for each in loaded.participants():
        health = [condition_line(each.game, each.character), OUT.label if has_fallen(each) else ""]
        text = joined([*health, statuses.get(each.id, "")], " · ")
        lines.append(f"{_mark(each.id == party.fight.turn)} {labelled(each.character.title, text)}")
    lines += [f"⚠ {labelled(party.row_name(row_id), why)}" for row_id, why in problems.items()]
    return "\n".join(lines)


def players_text(view: PlayersView) -> str:
    rows = [f"{_mark(row.has_turn)} {labelled(row.name, _standing(row))}" for row in view.rows]
    rolls = list(map(roll_text, view.rolls))
    clocks = [f"◔ {translate(each.name)} {each.filled}/{each.size}" for each in view.clocks]
    parts = ([*_heading(view.title, view.round), *rows], _on_stage(view), clocks, rolls[::-1])
    return "\n\n".join("\n".join(each) for each in parts if each)


def _on_stage(view: PlayersView) -> list[str]:
    match view.on_stage:
        case LastTime(_evening, title, account):
            return list(filter(None, [tr("Last time"), title, account]))
        case SeenEntry(name=name, text=text):
            return list(filter(None, [translate(name), text]))
    return []


def roll_text(roll: SeenRoll) -> str:
    return labelled(roll.who, roll.result) if roll.who else translate(roll.result)


def players_values(view: PlayersView) -> dict[str, object]:
    return {
        "name": translate(view.title),
        "round": view.round,
        "rows": [
            {
                "name": translate(row.name),
                "side": row.side,
                "turn": row.has_turn,
                "next": row.is_next,
                "gauges": [{"label": translate(g.label), "left": g.left, "max": g.max} for g in row.gauges],
                "health": row.health,
                "states": [translate(each.label) for each in row.states],
                "out": row.out,
            }
            for row in view.rows
        ],
        "rolls": [{"who": translate(each.who), "result": translate(each.result)} for each in view.rolls],
        "stage": "\n".join(_on_stage(view)),
        "lore": [
            {"kind": each.kind, "name": translate(each.name), "text": each.text}
            | ({"filled": each.filled, "size": each.size} if each.size else {})
            for each in view.lore
        ],
    }


def health_words(row: SeenRow) -> Text:
    return OUT.label if row.out and row.side != "member" else row.health or ""


def _standing(row: SeenRow) -> Text:
    parts = [*map(gauge_text, row.gauges), health_words(row), *map(state_name, row.states)]
    return joined(parts, " · ") if any(parts) else _("at the table")


def _heading(title: Text, round_number: int) -> list[str]:
    return [translate(title), *([tr("Round {round}", round=round_number)] if round_number else [])]


def _mark(has_turn: bool) -> str:
    return "▶" if has_turn else "–"
