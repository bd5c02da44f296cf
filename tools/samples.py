"""Characters made up from any game's declarations, for the benchmark and the tests."""

from collections.abc import Iterator

from rules._model import paths
from rules._model.character import Character
from rules._model.field_types import FieldType, field_types_of
from rules._model.fields import Model, Row


def field_paths(model_class: type[Model], prefix: str = "") -> Iterator[tuple[str, FieldType]]:
    """Every stored field with its shape; * stands for a row. A companion's are its owner's over again."""
    for name, field_type in field_types_of(model_class).items():
        if name == "id" or field_type.meta.internal or field_type.meta.rows_for:
            continue
        if field_type.kind == "part" and not field_type.is_parsed and not field_type.optional:
            yield from field_paths(field_type.type, f"{prefix}{name}.")
        elif field_type.kind == "many" and issubclass(field_type.type, Row):
            yield from field_paths(field_type.type, f"{prefix}{name}.*.")
        else:
            yield prefix + name, field_type


def with_rows(character: Character, count: int) -> Character:
    """With at least that many rows in every list of rows, or as many as it takes."""
    for path in {
        path.partition(".*")[0] for path, _field_type in field_paths(type(character)) if "*" in path
    }:
        rows, field_type = paths.get(character, path), paths.field_type_at(character, path)
        more = [
            (rows[0] if rows else field_type.type()).replace(id=f"more{index}")
            for index in range(len(rows), min(count, field_type.meta.most))
        ]
        character = paths.put(character, path, (*rows, *more))
    return character
