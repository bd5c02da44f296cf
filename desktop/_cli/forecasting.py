"""The forecast command."""

import random
from argparse import Namespace

from desktop._cli.catalogues import encounter_named
from desktop._cli.files import warn
from desktop._cli.play_files import read_only
from desktop._storage.file_format import as_json
from rules._model.errors import Misuse
from rules._model.text import _
from rules._play.forecast import MOST_FIGHTS, USUAL_FIGHTS, Forecaster
from ui._language import translate
from ui._text.forecast import headline, method


def run_forecast(arguments: Namespace) -> None:
    fights = USUAL_FIGHTS if arguments.fights is None else arguments.fights
    if not 1 <= fights <= MOST_FIGHTS:
        raise Misuse(_("--fights goes from 1 to {limit}.", limit=MOST_FIGHTS))
    if not (opened := read_only(arguments.file)).is_party:
        raise Misuse(_("A forecast is for a party."))
    for why in opened.problems.values():
        warn(why)
    forecaster = Forecaster(
        opened.loaded,
        encounter_named(opened.loaded.party, arguments.encounter)[1],
        random.Random(arguments.seed).randint,
    )
    for _pause in forecaster.play(fights):
        pass
    forecast = forecaster.so_far()
    if not arguments.json:
        print(translate(headline(forecast)), translate(method(forecast)), sep="\n")
        return
    falls: dict[str, int] = {}
    for name, count in forecast.falls:
        words = translate(name)
        falls[f"{words} ({len(falls) + 1})" if words in falls else words] = count
    print(as_json({**forecast._asdict(), "falls": falls}))
