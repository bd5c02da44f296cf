"""Characters and parameters made up from any game's declarations."""

from desktop._storage.examples import example_character
from rules._core.arrangement import Table, paths_in
from rules._model import paths
from rules._model.errors import Invalid
from rules._model.field_types import field_types_of
from rules._model.fields import Model
from rules._model.text import Choice
from tools.samples import field_paths


def example(game):
    return example_character(game.id).value


def concrete(character, path):
    """The path once for each row."""
    before, star, after = path.partition(".*.")
    return (
        [f"{before}.{index}.{after}" for index in range(len(paths.get(character, before)))]
        if star
        else [path]
    )


def with_texts(character, text_for):
    """With every free text replaced. Returns the character, and the texts by path."""
    written = {}
    for pattern, field_type in field_paths(type(character)):
        about = field_type.meta
        if field_type.type is not str or field_type.kind == "picture" or about.among or about.advanced:
            continue
        if pattern.startswith(("modifiers.*.target", "allowed_warnings")) or pattern.endswith(
            (".*.entry", ".*.state")
        ):
            continue
        for path in concrete(character, pattern):
            text = text_for(len(written), field_type)
            try:
                character = paths.put(character, path, (text,) if field_type.kind == "many" else text)
            except Invalid:  # a formula, not free text
                continue
            written[path] = text
    return character, written


def any_value(rng, field_type, character):
    about = field_type.meta
    offer = about.among or about.suggest
    offered = [value for value, _label in offer(character)] if offer and character else []
    if field_type.optional and rng.random() < 0.4:
        return None
    if field_type.kind == "many":
        pool = offered or (list(field_type.type) if issubclass(field_type.type, Choice) else [])
        return rng.sample(pool, rng.randint(0, min(2, len(pool))))
    if offered and rng.random() < 0.9:
        return rng.choice(offered)
    if field_type.kind == "choice":
        return rng.choice(list(field_type.type))
    if field_type.kind == "flag":
        return rng.random() < 0.3
    if field_type.kind == "number":
        return max(about.low, min(about.high, rng.choice([0, 1, 1, 2, 3, 5, 12, 30, 99, -1, -4])))
    if issubclass(field_type.type, Model):
        return rng.choice(["0", "+2", "1D6+1", "-1"])
    return rng.choice(["", "Corde", "<b>Zoé</b> & Cie", "1D6"])


def any_params(rng, action, character):
    field_types = field_types_of(action.params).items()
    values = {
        name: any_value(rng, field_type, character)
        for name, field_type in field_types
        if field_type.required or rng.random() < 0.35
    }
    return {name: value for name, value in values.items() if value is not None}


def is_on_sheet(game, character, path):
    """A game file may hide a value, or keep it for other characters, such as foes."""
    if game.arrangement.shows is None:
        return True
    arrangement = game.arrangement.of(character)
    blocks = [block for section in arrangement.sections for block in section.blocks]
    top, _row, column = [*path.removeprefix("derived.").split("."), "", ""][:3]
    if table := next((each for each in blocks if isinstance(each, Table) and each.path == top), None):
        rows = paths.get(character, top)
        is_feuillets = (
            column in ("", "modifiers", "use", "price")
            or game.character.model_fields[top].json_schema_extra.omit_empty
        )
        return is_feuillets or (
            column in table.columns
            and column not in table.workings
            and all(table.applies(character, each, column) for each in rows)
        )
    shown = [*arrangement.identity, *(each.path for each in game.summary(character).gauges)]
    shown += [each for section in arrangement.sections for each in paths_in(section)]
    is_the_games = path.startswith("derived.") or any(
        f"{path}.".startswith(f"{each}.") for each in game.file.places.values()
    )
    return not is_the_games or any(f"{path}.".startswith(f"{each}.") for each in shown)
