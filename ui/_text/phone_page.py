"""A character as one HTML file for a phone. It needs no Qt."""

import colorsys
import re
from collections.abc import Collection
from functools import cache

from jinja2 import Environment, StrictUndefined, Template

from rules._core import engine
from rules._core.game import game_of
from rules._core.withholding import NOTEBOOK, for_printing
from rules._model.character import Character, lore_of
from rules._model.lore import Lore, LoreKind
from ui._framing import Framing, read_framing
from ui._language import language, short_date, tr, translate
from ui._resources import RESOURCES
from ui._text.outline import Line, Outline, Part
from ui._text.sheet import labelled


def phone_page(character: Character, without: Collection[str], date: str) -> str:
    game = game_of(character)
    character, info = for_printing(character, without, translate), game.info
    outline = Outline(character, with_odds=True)
    last = {
        "notes": Part(tr("Notes"), [Line("", character.notes.strip())] * bool(character.notes.strip())),
        NOTEBOOK: Part(tr("Personal notebook"), [_entry_line(each) for each in lore_of(character)]),
        "rules": Part(
            tr("The rules in brief"),
            [Line(translate(name), why=[translate(text)]) for name, text in game.reminder],
        ),
        "house_rules": Part(tr("House rules and modifiers"), outline.house_rules()),
    }
    dated = tr("As of {date}. Touch a line to see its arithmetic and its odds.", date=short_date(date))
    warnings = [translate(each.text) for each in engine.warnings_of(game, character)]
    return _template().render(
        language=language(),
        name=translate(character.title),
        game=info.title,
        identity=outline.identity(),
        accent=info.accent,
        light_accent=_lightened(info.accent),
        portrait=_as_address(character.portrait),
        framing=read_framing(character.portrait_framing, character.portrait) or Framing(),
        warnings=warnings,
        parts=[
            *outline.parts(without),
            *(part for key, part in last.items() if part.lines and key not in without),
        ],
        footer=f"{dated} {translate(info.attribution)}".strip(),
    )


@cache
def _template() -> Template:
    text = (RESOURCES / "templates" / "phone.html").read_text("utf-8")
    return Environment(autoescape=True, undefined=StrictUndefined).from_string(text)


def _entry_line(entry: Lore) -> Line:
    secret = entry.secret.strip() and labelled(tr("Secret"), entry.secret.strip())
    value = f"{entry.progress}/{entry.size}" if entry.kind is LoreKind.CLOCK else ""
    texts = list(filter(None, [entry.text.strip(), secret]))
    return Line(translate(entry.caption), value, translate(entry.kind), why=texts, is_row=True)


def _lightened(colour: str) -> str:
    hue, _lightness, saturation = colorsys.rgb_to_hls(*(each / 255 for each in bytes.fromhex(colour[1:])))
    return (
        "#" + bytes(round(each * 255) for each in colorsys.hls_to_rgb(hue, 0.76, min(saturation, 0.62))).hex()
    )


def _as_address(picture: str) -> str:
    kind = "jpeg" if picture.startswith("/9j/") else "png"
    return f"data:image/{kind};base64,{picture}" if re.fullmatch(r"[A-Za-z0-9+/=]+", picture) else ""
