"""Says why the window could not open. Qt may be the cause, and there is seldom a console to read."""

import sys

from desktop._error_log import write_error_log
from rules._model.errors import FeuilletError
from ui._language import tr, translate


def report_failed_start(error: Exception, *, qt_is_broken: bool = False) -> None:
    known = isinstance(error, FeuilletError)
    why = translate(error.message) if isinstance(error, FeuilletError) else f"{type(error).__name__}: {error}"
    advice = "" if known else tr("Your characters are untouched. Installing Feuillet again may mend it.")
    lines = [tr("Feuillet could not start."), why[:600].strip(), advice, write_error_log(error)]
    text = "\n\n".join(filter(None, lines))
    print(why if known else text, file=sys.stderr)
    if sys.platform == "win32":
        # Feuillet.exe has no console, even when what launches it lends it a stream.
        if sys.__stderr__ is None or (hasattr(sys, "frozen") and sys.executable.endswith(".exe")):
            import ctypes

            ctypes.windll.user32.MessageBoxW(None, text, "Feuillet", 0x10)  # with the icon of an error
    elif not qt_is_broken and not sys.stderr.isatty():
        _show_with_qt(text)


def _show_with_qt(text: str) -> None:
    widgets = sys.modules.get("PySide6.QtWidgets")
    if widgets and (app := widgets.QApplication.instance()) and app.platformName() != "offscreen":
        from ui._widgets.labels import as_tip

        widgets.QMessageBox.critical(None, "Feuillet", as_tip(text))
