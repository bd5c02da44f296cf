"""The log of unexpected errors."""

import sys
from contextlib import suppress

from desktop._folders import state_folder
from ui._language import tr

_MOST_BYTES = 1_000_000


def write_error_log(error: BaseException) -> str:
    """Returns the sentence that tells the user where it is."""
    import traceback
    from datetime import datetime

    details = f"\n{datetime.now():%Y-%m-%d %H:%M:%S}\n{''.join(traceback.format_exception(error))}"
    log = state_folder("logs") / "errors.log"
    with suppress(OSError):
        log.parent.mkdir(parents=True, exist_ok=True)
        if log.exists() and log.stat().st_size > _MOST_BYTES:
            log.replace(log.with_suffix(".old"))
        with log.open("a", encoding="utf-8", errors="replace") as file:
            file.write(details)
        return tr("Feuillet met an unexpected error. The details are in {file}.", file=str(log))
    print(details, file=sys.stderr)
    return tr("Feuillet met an unexpected error: {error}.", error=repr(error))
