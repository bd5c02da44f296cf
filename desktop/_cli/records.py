"""The commands on records: log and correct."""

from argparse import Namespace
from datetime import datetime

from desktop._cli.editing import split_pairs
from desktop._cli.play_files import held_for_play, read_only
from desktop._cli.playing import rows_named, with_pairs
from desktop._storage.file_format import as_json
from rules._core.context import TypedDice
from rules._model.errors import Misuse, Refused
from rules._model.text import Text, _, joined, one_line
from rules._party.record import Record, summary_of, text_of
from rules._play import correction, rejected
from rules._play.lookup import action_of
from ui._clock import runner_at
from ui._language import tr, translate
from ui._text.sheet import labelled


def run_log(arguments: Namespace) -> None:
    party = read_only(arguments.file).loaded.party
    if arguments.json:
        print(as_json({"records": list(map(_as_values, party.records))}))
        return
    for each in sorted(party.records, key=lambda each: each.evening):
        print(each.evening, each.time, each.id if each.action else " " * 11, _text(each), sep="  ")


def run_correct(arguments: Namespace) -> None:
    pairs, on = split_pairs(arguments.pairs), arguments.on
    if arguments.remove == bool(pairs or on or arguments.target or arguments.dice):
        raise Misuse(_("Give either new values or --remove."))
    with held_for_play(arguments.file, arguments.keep) as opened:
        runner, loaded, request = runner_at(datetime.now()), opened.loaded, None
        record = correction.record_named(loaded, arguments.record)
        try:
            if not arguments.remove:
                before = correction.rewind(runner, loaded, record).before
                request = correction.request_of(record)
                ids = rows_named(opened._replace(loaded=before), on) or list(request.on)
                if arguments.target:
                    ids = [*ids[:1], *rows_named(opened._replace(loaded=before), arguments.target)]
                elif action_of(before, request).subjects == "pair" and len(ids) == 1:
                    ids.append(request.on[1])
                request = request._replace(on=tuple(ids), anyway=request.anyway or arguments.anyway)
                request = with_pairs(before, request, pairs)
            dice = None if arguments.dice is None else TypedDice(arguments.dice)
            if record.rejected and arguments.remove:
                after, dropped = rejected.take_back(loaded, record), list[Text]()
            else:
                after, dropped = correction.correct(runner, loaded, record, request, dice)
        except correction.CannotReplay as error:
            instead = _(
                "{why} Nothing has changed. To adjust by hand: feuillet do FILE adjust PATH=VALUE note=…",
                why=error.message,
            )
            raise correction.CannotReplay(instead) from None
        if dropped and not arguments.drop:
            raise Refused(
                _(
                    "Later records would no longer apply. {records} "
                    "Nothing has changed. To remove them too, add --drop.",
                    records=joined(dropped, " "),
                )
            )
        opened.save(after)
    changes = [
        labelled(name, line) for name, lines in correction.what_changes(loaded, after) for line in lines
    ]
    changes += [labelled(_("Removed"), each) for each in dropped]
    print(as_json({"changes": changes}) if arguments.json else "\n".join(changes) or tr("No change."))


def _text(record: Record) -> str:
    return one_line(translate(text_of(record) if record.text else summary_of(record).text))


def _as_values(record: Record) -> dict[str, object]:
    return {
        "id": record.id,
        "action": record.action,
        "params": record.params,
        "subjects": record.subjects,
        "dice": [face for group in record.dice for face in group[1:]],
        "text": _text(record),
        "faces": [group[0] for group in record.dice for _face in group[1:]],
        **record.model_dump(include={"evening", "time"}),
        "round": record.round,
        "anyway": record.anyway,
        "secret": record.secret,
    }
