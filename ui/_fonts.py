"""The bundled faces, each loaded when it is first used."""

from enum import Enum
from functools import cache

from PySide6.QtGui import QFont, QFontDatabase

from ui._resources import RESOURCES

_BODY = "Source Sans 3"


class Face(Enum):
    BODY = (_BODY, "SourceSans3-Regular", 400, False)
    STRONG = (_BODY, "SourceSans3-Semibold", 600, False)
    ITALIC = (_BODY, "SourceSans3-It", 400, True)
    CINZEL = ("Cinzel", "Cinzel-Bold", 700, False)
    # Weights that Debian's EB Garamond lacks: its bold has no accents, and would be chosen over ours.
    GARAMOND = ("EB Garamond", "EBGaramond-SemiBold", 600, False)
    GARAMOND_ITALIC = ("EB Garamond", "EBGaramond-MediumItalic", 500, True)


HEADING_FACES = {"cinzel": Face.CINZEL, "garamond": Face.GARAMOND, "sans": Face.STRONG}  # for game files


@cache
def load(face: Face) -> None:
    QFontDatabase.addApplicationFont(str(RESOURCES / "fonts" / f"{face.value[1]}.ttf"))


def make_font(face: Face, pixels: int) -> QFont:
    """Letters that a heading face lacks, such as Greek, come from the body's."""
    load(Face.BODY)
    load(face)
    family, _file, weight, italic = face.value
    font = QFont([family] if family == _BODY else [family, _BODY], weight=weight, italic=italic)
    font.setPixelSize(pixels)
    font.setHintingPreference(QFont.HintingPreference.PreferNoHinting)
    return font
