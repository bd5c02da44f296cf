"""Using the board from the keyboard."""

from tests.using import focused, press, type_in, wait_until_saved


def select(window, *names):
    """With the arrows, and Ctrl+Space for more than one."""
    view = window.view.view
    rows = [[line.name for line in view.board.lines].index(name) for name in names]
    press("Ctrl+D", "Home", *["Down"] * rows[0])
    for row in rows[1:]:
        step = row - view.currentIndex().row()
        press(*["Ctrl+Down" if step > 0 else "Ctrl+Up"] * abs(step), "Ctrl+Space")


def tab_to(name):
    seen = []
    for _stop in range(80):
        seen.append(focused().accessibleName())
        if focused().accessibleName().startswith(name):
            return
        press("Tab")
    raise AssertionError(f"the Tab key never reaches {name!r}, only {list(dict.fromkeys(seen))}")


def make_foes(name, count):
    """With a name that no catalogue has."""
    press("Ctrl+D", "Ctrl+PgDown")
    type_in(f"{name}\t{count}\n\n")


def turn(window):
    return next(line.name for line in window.view.view.board.lines if line.has_turn)


def undo_all(qtbot, window):
    while window.menus.undo.isEnabled():
        press("Ctrl+Z")
    wait_until_saved(qtbot, window)


def names(window):
    return [line.name for line in window.view.view.board.lines]
