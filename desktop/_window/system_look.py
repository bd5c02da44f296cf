"""The colours and the size of text to use, from the settings and the system's own."""

import sys

from PySide6.QtCore import Qt
from PySide6.QtGui import QColor, QFontDatabase, QPalette
from PySide6.QtWidgets import QApplication

from desktop._settings import Settings
from ui._language import tr
from ui._widgets.theme import DARK, LIGHT, TEXT_SIZES, Colours, contrast, high_contrast

_USUAL_POINTS = {"win32": 9, "darwin": 13}.get(sys.platform, 11)
_LARGEST = 2.25  # where Windows' own setting ends


def wanted_colours(settings: Settings) -> Colours:
    theme, dark = settings["theme"], QApplication.styleHints().colorScheme() == Qt.ColorScheme.Dark
    if theme in ("light", "dark"):
        return DARK if theme == "dark" else LIGHT
    if system_wants_contrast():
        ground, ink = system_colours()
        if contrast(ground, ink) >= 7:
            return high_contrast(ground, ink)
    elif theme != "contrast":
        return DARK if dark else LIGHT
    return high_contrast(*map(QColor, ("black", "white") if dark else ("white", "black")))


def wanted_scale(settings: Settings) -> float:
    """The chosen size is relative to the system's."""
    chosen: int = max(TEXT_SIZES[0], min(TEXT_SIZES[-1], settings["text_size"]))
    system = system_points() / _USUAL_POINTS
    return min(_LARGEST, chosen / 100 * (system if system >= 1.1 else 1))


def system_wants_contrast() -> bool:
    hints = QApplication.styleHints()  # Qt tells from 6.10 on
    return (
        hasattr(hints, "accessibility") and hints.accessibility().contrastPreference().name == "HighContrast"
    )


def system_colours() -> tuple[QColor, QColor]:
    """Qt gives the system's palette only while the application has none of its own."""
    own = QApplication.palette()
    QApplication.setPalette(QPalette())
    system = QApplication.palette()
    QApplication.setPalette(own)
    return system.color(QPalette.ColorRole.Window), system.color(QPalette.ColorRole.WindowText)


def system_points() -> float:
    return QFontDatabase.systemFont(QFontDatabase.SystemFont.GeneralFont).pointSizeF()


def theme_choices() -> list[tuple[str, str]]:
    return [
        ("", tr("As the system")),
        ("light", tr("Light")),
        ("dark", tr("Dark")),
        ("contrast", tr("High contrast")),
    ]
