"""Characters and parameters made up from any game's declarations."""

from desktop._storage.examples import example_character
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
        if pattern.startswith(("modifiers.*.target", "allowed_warnings")):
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
