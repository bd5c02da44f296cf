"""Colours, sizes and fonts of the window. Widgets read them when they are made or painted."""

from functools import cache
from typing import NamedTuple

from PySide6.QtGui import QColor, QFont, QPalette
from PySide6.QtWidgets import QApplication

from ui._fonts import Face, make_font
from ui._widgets import accessibility


class Colours(NamedTuple):
    window: str
    card: str
    field: str
    tint: str
    line: str
    edge: str
    ink: str
    muted: str
    accent: str
    good: str
    danger: str
    danger_fill: str
    warning: str
    warning_fill: str
    least_contrast: float = 5.5  # of a game's colours

    @property
    def dark(self) -> bool:
        return QColor(self.card).lightnessF() < 0.5

    @property
    def outline(self) -> str | None:
        """In high contrast, the edge of what is otherwise told by a faint fill alone."""
        return self.ink if self.line == self.ink else None


LIGHT = Colours(
    *("#f2eee6", "#fffdf9", "#ffffff", "#efe9dd", "#ddd5c7", "#b5ab9a"),
    *("#26211c", "#62594e", "#5b4636", "#1f6637", "#a3231b", "#fbe4e0", "#734b00", "#fcf0d2"),
)
DARK = Colours(
    *("#1b1a1d", "#26252a", "#1d1c20", "#34323a", "#3d3b43", "#67626c"),
    *("#eee9e1", "#b6aea2", "#d9bf9f", "#8bd6a0", "#ff9d93", "#472522", "#f2c86f", "#3e3420"),
)
BODY_SIZE = 14
_FIRST_CRIMSON, _COPPER = 0.92, 0.045  # hues
TEXT_SIZES = (90, 100, 115, 130, 150, 175, 200)  # percent


class Theme:
    colours = LIGHT
    scale = 1.0


def colours() -> Colours:
    return Theme.colours


def px(size: float) -> int:
    """A length that grows with the text."""
    return round(size * Theme.scale)


def font(face: Face = Face.BODY, size: float = BODY_SIZE) -> QFont:
    # Garamond is drawn small for its size.
    return _font(face, px(size * (1.15 if face in (Face.GARAMOND, Face.GARAMOND_ITALIC) else 1)))


_font = cache(make_font)


def contrast(one: QColor, other: QColor) -> float:
    """The WCAG ratio."""

    def luminance(colour: QColor) -> float:
        parts = (colour.redF(), colour.greenF(), colour.blueF())
        red, green, blue = (c / 12.92 if c <= 0.04045 else ((c + 0.055) / 1.055) ** 2.4 for c in parts)
        return 0.2126 * red + 0.7152 * green + 0.0722 * blue + 0.05

    return max(luminance(one), luminance(other)) / min(luminance(one), luminance(other))


def legible(colour: str = "") -> QColor:
    """A game's colour, lightened or darkened until text in it reads on the theme's surfaces."""
    return QColor(_legible(colour or colours().accent, colours()))


@cache
def _legible(name: str, theme: Colours) -> str:
    colour, step = QColor(name), 0.02 if theme.dark else -0.02
    hue, saturation, lightness = colour.hslHueF(), colour.hslSaturationF(), colour.lightnessF()
    if theme.dark and hue > _FIRST_CRIMSON:  # Lightened as it is, a burgundy would be candy pink.
        hue, saturation = _COPPER, min(saturation, 0.6)
    while contrast(colour, QColor(theme.tint)) < theme.least_contrast and 0 <= lightness + step <= 1:
        lightness += step
        colour = QColor.fromHslF(hue, min(saturation, 0.62) if theme.dark else saturation, lightness)
    return colour.name()


def high_contrast(ground: QColor, ink: QColor) -> Colours:
    """The user's own two colours, with a line around everything."""
    usual, flat, text = DARK if ground.lightnessF() < 0.5 else LIGHT, ground.name(), ink.name()
    plain = usual._replace(window=flat, card=flat, field=flat, tint=flat, least_contrast=9)
    plain = plain._replace(line=text, edge=text, ink=text, muted=text, accent=text)
    good, danger, warning = (_legible(each, plain) for each in (usual.good, usual.danger, usual.warning))
    return plain._replace(good=good, danger=danger, warning=warning)


def wash(colour: QColor | str, strength: float = 0.12) -> QColor:
    """A faint background of that colour on a card."""
    return QColor(_wash(QColor(colour).rgb(), colours().card, strength))


@cache
def _wash(colour: int, card: str, strength: float) -> QColor:
    top, ground = QColor(colour), QColor(card)
    pairs = ((top.red(), ground.red()), (top.green(), ground.green()), (top.blue(), ground.blue()))
    red, green, blue = (round(over * strength + under * (1 - strength)) for over, under in pairs)
    return QColor(red, green, blue)


def tone_colour(tone: str) -> QColor:
    named = {"awful": "#8c1c13", "bad": "#a85a32", "mixed": "#8a6d1a", "good": "#2c7a45", "great": "#14606e"}
    return legible(named[tone])


def apply_theme(app: QApplication, theme: Colours = LIGHT, scale: float = 1) -> None:
    Theme.colours, Theme.scale = theme, scale
    c, role = colours(), QPalette.ColorRole
    palette = QPalette(QColor(c.card), QColor(c.window))
    for name, *roles in (
        (c.ink, role.WindowText, role.Text, role.ButtonText, role.ToolTipText, role.HighlightedText),
        (c.card, role.Base, role.Button, role.ToolTipBase),
        (c.muted, role.PlaceholderText),
        (c.accent, role.Link, role.Accent),
        (c.tint, role.AlternateBase),
        (wash(c.accent, 0.24).name(), role.Highlight),
    ):
        for each in roles:
            palette.setColor(each, QColor(name))
    for each in (role.WindowText, role.Text, role.ButtonText):
        palette.setColor(QPalette.ColorGroup.Disabled, each, wash(c.ink, 0.55))
    app.setPalette(palette)
    # Fusion draws a menu's edge and its tick boxes in a darker shade of this colour.
    palette.setColor(role.Window, QColor(c.ink if c.dark or c.outline else c.window))
    app.setPalette(palette, "QMenu")  # type: ignore[arg-type]  # the stubs ask for bytes
    app.setFont(font())
    accessibility.install()
