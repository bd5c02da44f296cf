"""Pasting, framing and seeing a portrait."""

import pytest
from PySide6.QtCore import QMimeData, QPoint, QRectF, Qt, QUrl
from PySide6.QtGui import QColor, QImage, QPainter
from PySide6.QtTest import QTest
from PySide6.QtWidgets import QApplication

from desktop._storage.file_format import load
from rules._registry import game_ids, load_game
from tests.using import (
    button,
    choose_in_menu,
    click,
    dialog_of,
    editor,
    on_disk,
    press,
    type_in,
    wait_until_saved,
)
from ui._framing import Framing, read_framing
from ui._gallery import drawings
from ui._pictures import cover, encode_image, stored_picture

HEAD, FEET = QColor("red"), QColor("blue")
ON_THE_FEET = Framing(0.5, 1, 2)


def full_length():
    image = QImage(300, 600, QImage.Format.Format_RGB32)
    image.fill(QColor("white"))
    with QPainter(image) as painter:
        painter.fillRect(100, 10, 100, 70, HEAD)
        painter.fillRect(100, 500, 100, 90, FEET)
    return image


def parts_seen(image):
    pixels = [image.pixelColor(x, y) for x in range(0, image.width(), 2) for y in range(0, image.height(), 2)]
    return [
        name
        for name, colour in (("head", HEAD), ("feet", FEET))
        if any(
            sum(abs(a - b) for a, b in zip(each.getRgb(), colour.getRgb(), strict=True)) < 40
            for each in pixels
        )
    ]


@pytest.fixture
def copy(qapp):
    def put(image=None, text="", file=None):
        copied = QMimeData()
        if image:
            copied.setImageData(image)
        if text:
            copied.setText(text)
        if file:
            copied.setUrls([QUrl.fromLocalFile(file)])
        qapp.clipboard().setMimeData(copied)

    yield put
    qapp.clipboard().clear()


def portrait_of(window):
    return editor(window.view, "portrait")


@pytest.mark.parametrize("way", ["picture", "browser", "file", "menu", "gallery"])
def test_a_pasted_portrait_keeps_its_head_and_is_one_undo_step(launch, ida, copy, tmp_path, way):
    window = launch(ida)
    if way == "file":
        full_length().save(str(file := tmp_path / "été.png"))
        copy(file=file, text=str(file))
    else:
        copy(full_length(), "https://example.org/a.png" * (way == "browser"))
    if way == "menu":
        portrait_of(window).contextMenuEvent(None)
        choose_in_menu("Paste")
    elif way == "gallery":
        click(portrait_of(window))
        click(button(QApplication.activePopupWidget(), "Paste the picture"))
    else:
        click(window.view.header.name)
        press("Ctrl+V")
    assert parts_seen(portrait_of(window).grab().toImage()) == ["head"] and window.file.value.name == "Ida"
    window.workspace.undo()
    assert window.file.value.portrait == ""


def test_each_face_of_the_gallery_is_another_picture_and_one_undo_step(launch, ida):
    window, taken = launch(ida), set()
    for place in range(len(drawings())):
        click(portrait_of(window))
        click(QApplication.activePopupWidget().faces[place])
        taken.add(window.file.value.portrait)
        window.workspace.undo()
        assert window.file.value.portrait == ""
    assert len(taken) == len(drawings()) >= 24 and all(map(stored_picture, taken))


@pytest.mark.parametrize("game_id", game_ids())
def test_the_first_step_gives_a_face_and_a_story(sheet_of, game_id):
    shown = sheet_of(game_id, load_game(game_id).character(id="new"), guided=True)
    shown.sheet.go_to("name")
    click(button(shown.window, "Portrait 3"))
    click(button(shown.window, "What are you after?"))
    type_in("My brother.")
    press("Tab")
    assert stored_picture(shown.view_model.model.portrait)
    assert shown.view_model.model.notes == "What are you after? My brother."


@pytest.mark.parametrize("cells_as_a_picture", [False, True])
def test_text_is_still_pasted_in_a_box(launch, ida, copy, cells_as_a_picture):
    window = launch(ida)
    copy(full_length() if cells_as_a_picture else None, "Zoé")
    click(window.view.header.name)
    press("Ctrl+A", "Ctrl+V")
    assert (window.file.value.name, window.file.value.portrait) == ("Zoé", "")


@pytest.mark.parametrize("by", ["mouse", "keys"])
def test_framing_is_one_step_keeps_the_picture_and_goes_with_it(launch, ida, copy, qtbot, by):
    window = launch(ida)
    copy(full_length())
    press("Ctrl+V")
    whole, steps = window.file.value.portrait, window.workspace.stack.count()
    click(portrait_of(window))
    choose_in_menu("Frame")
    dialog = dialog_of(window)
    if by == "mouse":
        QTest.mousePress(dialog.view, Qt.MouseButton.LeftButton, pos=QPoint(200, 350))
        QTest.mouseMove(dialog.view, QPoint(200, 20))
        QTest.mouseRelease(dialog.view, Qt.MouseButton.LeftButton)
        click(button(dialog, "Frame"))
    else:
        dialog.activateWindow()
        qtbot.waitUntil(dialog.view.hasFocus)
        type_in("++")
        press(*["Up"] * 60, "Return")
    assert parts_seen(portrait_of(window).grab().toImage()) == ["feet"]
    assert (window.file.value.portrait, window.workspace.stack.count()) == (whole, steps + 1)
    window.commands.pictures.work_on_picture("show", window.view.view_model, "portrait")
    assert parts_seen(dialog_of(window).grab().toImage()) == ["head", "feet"]
    window.commands.pictures.work_on_picture("paste", window.view.view_model, "portrait")
    wait_until_saved(qtbot, window)
    assert "portrait_framing" not in on_disk(ida)


def test_the_framing_holds_on_the_board(launch, party_of, cli):
    party, (file,) = party_of("ami", ["Ida"])
    window = launch(party)
    member, whole = window.state.files.open(file), encode_image(full_length())
    member.replace(member.value.replace(portrait=whole, portrait_framing=ON_THE_FEET.stored(whole)))
    QApplication.processEvents()
    assert parts_seen(window.view.view.grab().toImage()) == ["feet"]


@pytest.mark.parametrize("game_id", game_ids())
def test_the_framing_holds_on_every_games_page(qapp, game_id):
    import pypdfium2

    from ui._layouts.paper import character_pages
    from ui._paper.output import pdf_bytes
    from ui._paper.pagination import PrintOptions

    game, whole = load_game(game_id), encode_image(full_length())

    def seen(framing):
        character = game.character(portrait=whole, portrait_framing=framing)
        data = pdf_bytes(character_pages(game, character, PrintOptions()), "a4", "", {})
        bitmap = pypdfium2.PdfDocument(data)[0].render(scale=0.6, rev_byteorder=True)
        return parts_seen(
            QImage(
                bytes(bitmap.buffer), bitmap.width, bitmap.height, bitmap.stride, QImage.Format.Format_RGB888
            ).copy()
        )

    assert "head" in seen("") and seen(ON_THE_FEET.stored(whole)) == ["feet"]


def test_a_picture_that_is_set_by_command_ignores_the_old_framing(qapp, ida, cli):
    from desktop._storage.saving import SavedFile

    file, whole = SavedFile.open(ida), encode_image(full_length())
    file.sync(file.known.value.replace(portrait=whole, portrait_framing=ON_THE_FEET.stored(whole)))
    cli("set", ida, "name=Ada")
    assert read_framing(load(ida).value.portrait_framing, whole) == ON_THE_FEET
    cli("set", ida, f"portrait={encode_image(full_length().scaled(30, 60))}")
    changed = load(ida).value
    assert changed.portrait_framing and read_framing(changed.portrait_framing, changed.portrait) is None


@pytest.mark.parametrize("numbers", ["9999 9999 999", "0 0 000", "a b c", "500 500"])
def test_a_framing_edited_by_hand_stays_within_the_picture(qapp, numbers):
    image, stored = full_length(), f"{Framing().stored('x').split()[0]} {numbers}"
    assert QRectF(image.rect()).contains(cover(image, QRectF(0, 0, 6, 7), read_framing(stored, "x")))


@pytest.mark.parametrize("frame", [(72, 84), (36, 36), (78, 91)])
def test_a_full_length_picture_keeps_its_whole_head(qapp, frame):
    assert cover(full_length(), QRectF(0, 0, *frame)).contains(QRectF(100, 10, 100, 70))
