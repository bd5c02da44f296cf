"""An unexpected error saves what is open, writes a log, and says where. Being told to stop saves too."""

import signal
import sys
from typing import TYPE_CHECKING

from desktop._error_log import write_error_log
from desktop._window.banners import Banner
from rules._model.errors import FeuilletError
from ui._language import tr, translate

if TYPE_CHECKING:
    from desktop._window.application import Application


def catch_unexpected_errors(application: "Application") -> None:
    def report(_kind: type[BaseException], error: BaseException, _trace: object) -> None:
        if isinstance(error, FeuilletError):
            application.state.workspace.noticed.emit(translate(error.message))
            return
        where = write_error_log(error)
        application.state.files.save_all()
        saved = tr("Your open files are saved.") if application.state.files.all_saved else ""
        if isinstance(error, KeyboardInterrupt):
            application.app.exit(130)
        application.window.banners.show_banner("crash", Banner(f"{where} {saved}", grave=True))

    def stop(_signal: int, _frame: object) -> None:
        application.save_everything()
        application.app.exit()

    sys.excepthook = report
    for name in ("SIGTERM", "SIGHUP", "SIGBREAK"):  # a shutdown, and a terminal that closes
        if hasattr(signal, name):
            signal.signal(getattr(signal, name), stop)
