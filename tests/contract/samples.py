"""Characters and parameters made up from any game's declarations."""

from desktop._storage.examples import example_character
from rules._core import paths
from rules._core.errors import Invalid
from rules._core.fields import Model, Row
from rules._core.shapes import shapes_of
from rules._core.text import Choice


def example(game):
    return example_character(game.id).value


def field_paths(model_class, prefix=""):
    """Every stored field with its shape; * stands for a row."""
    for name, shape in shapes_of(model_class).items():
        if name == "id":
            continue
        if shape.kind == "part" and not shape.is_written:
            yield from field_paths(shape.type, f"{prefix}{name}.")
        elif shape.kind == "many" and issubclass(shape.type, Row):
            yield from field_paths(shape.type, f"{prefix}{name}.*.")
        else:
            yield prefix + name, shape


def with_rows(character, count):
    """With at least that many rows in every list of rows."""
    for path in {path.partition(".*")[0] for path, _shape in field_paths(type(character)) if "*" in path}:
        rows, row_type = paths.get(character, path), paths.shape_at(character, path).type
        more = [(rows[0] if rows else row_type()).but(id=f"more{index}") for index in range(len(rows), count)]
        character = paths.put(character, path, (*rows, *more))
    return character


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
    for pattern, shape in field_paths(type(character)):
        about = shape.about
        if shape.type is not str or shape.kind == "picture" or about.among or about.advanced:
            continue
        if pattern.startswith(("modifiers.*.target", "allowed_warnings")):
            continue
        for path in concrete(character, pattern):
            text = text_for(len(written), shape)
            try:
                character = paths.put(character, path, (text,) if shape.kind == "many" else text)
            except Invalid:  # a formula, not free text
                continue
            written[path] = text
    return character, written


def any_value(rng, shape, character):
    about = shape.about
    offer = about.among or about.suggest
    offered = [value for value, _label in offer(character)] if offer and character else []
    if shape.optional and rng.random() < 0.4:
        return None
    if shape.kind == "many":
        pool = offered or (list(shape.type) if issubclass(shape.type, Choice) else [])
        return rng.sample(pool, rng.randint(0, min(2, len(pool))))
    if offered and rng.random() < 0.9:
        return rng.choice(offered)
    if shape.kind == "choice":
        return rng.choice(list(shape.type))
    if shape.kind == "flag":
        return rng.random() < 0.3
    if shape.kind == "number":
        return max(about.low, min(about.high, rng.choice([0, 1, 1, 2, 3, 5, 12, 30, 99, -1, -4])))
    if issubclass(shape.type, Model):
        return rng.choice(["0", "+2", "1D6+1", "-1"])
    return rng.choice(["", "Corde", "<b>Zoé</b> & Cie", "1D6"])


def any_params(rng, action, character):
    shapes = shapes_of(action.params).items()
    values = {
        name: any_value(rng, shape, character)
        for name, shape in shapes
        if shape.required or rng.random() < 0.35
    }
    return {name: value for name, value in values.items() if value is not None}
