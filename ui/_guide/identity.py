"""What the first step asks of every character, besides its game's fields: a face and a story."""

from functools import partial

from PySide6.QtGui import QTextCursor
from PySide6.QtWidgets import QGridLayout, QLayout

from rules._model.text import Text, _
from ui._blocks.binding import field
from ui._blocks.gallery import faces
from ui._blocks.portrait import Picture, set_picture
from ui._fonts import Face
from ui._language import tr, translate
from ui._model.view_model import CharacterViewModel
from ui._widgets.buttons import Button
from ui._widgets.labels import Label
from ui._widgets.layouts import column, flow
from ui._widgets.theme import px

_FIRST_FACES = 8
_QUESTIONS = (
    _("Where do you come from?"),
    _("What are you after?"),
    _("Who counts on you?"),
    _("What do people notice first?"),
)


def face_column(view_model: CharacterViewModel) -> QLayout:
    picture, grid = Picture(view_model, "portrait", 150, 175), QGridLayout()
    grid.setSpacing(px(2))
    first = faces(view_model, partial(set_picture, view_model, "portrait"), _FIRST_FACES)
    for at, face in enumerate(first):
        face.setFixedSize(px(36), px(42))
        grid.addWidget(face, *divmod(at, _FIRST_FACES // 2))
    return column(
        picture, grid, Button(tr("All the portraits…"), picture.open_gallery, look="quiet"), None, gap=4
    )


def story(view_model: CharacterViewModel) -> QLayout:
    """Each question is written in the notes, where it is answered."""
    notes = field(view_model, "notes", _("Your story"))
    notes.setFixedHeight(px(56))
    notes.setPlaceholderText(tr("A line or two is enough. Click a question to answer it."))

    def ask(question: Text) -> None:
        lines = [view_model.model.notes.rstrip(), f"{translate(question)} "]
        view_model.set("notes", "\n".join(filter(None, lines)))
        notes.setFocus()
        notes.moveCursor(QTextCursor.MoveOperation.End)

    questions = (Button(each, partial(ask, each), look="chip") for each in _QUESTIONS)
    return column(Label(tr("Your story"), face=Face.STRONG), notes, flow(*questions), gap=3)
