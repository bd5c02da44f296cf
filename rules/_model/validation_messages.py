"""Turns a validation error into a sentence that names the field and the cause."""

from typing import Any

from pydantic import BaseModel, ValidationError

from rules._model.errors import Invalid
from rules._model.text import Message, Text, _


def explain(model: type[BaseModel], error: ValidationError, where: str = "") -> Message:
    """Without `where`, a path in a file, the field goes by its label."""
    fault = error.errors(include_url=False)[0]
    steps = [str(step) for step in fault["loc"]]
    name: Text = ".".join(filter(None, [where, *steps]))
    if not where and len(steps) == 1 and (field := model.model_fields.get(steps[0])):
        name = getattr(field.json_schema_extra, "label", name)
    return at(name, _cause(fault["type"], fault.get("ctx", {}), fault["input"]))


def at(where: Text, cause: Text) -> Message:
    return _("{where}: {cause}", where=where, cause=cause)


def excerpt(value: object) -> str:
    """A value short enough to quote in a message."""
    text = ("null" if value is None else str(value)).encode("utf-8", "replace").decode()
    return text if len(text) <= 40 else text[:39] + "…"


def _cause(kind: str, context: dict[str, Any], given: object) -> Text:
    if isinstance(context.get("error"), Invalid):
        cause: Text = context["error"].message
        return cause
    match kind:
        case "missing":
            return _("a value is needed")
        case "greater_than_equal":
            return _("{value} is too low; the least is {limit}", value=excerpt(given), limit=context["ge"])
        case "less_than_equal":
            return _("{value} is too high; the most is {limit}", value=excerpt(given), limit=context["le"])
        case "string_too_long":
            return _("the text is longer than {limit} characters", limit=context["max_length"])
        case "too_long":
            return _("the list has more than {limit} rows", limit=context["max_length"])
    return _("“{value}” does not fit here", value=excerpt(given))
