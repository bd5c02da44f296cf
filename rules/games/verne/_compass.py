"""Consulting the Boussole."""

from rules._core.actions import Action, Report, Topic
from rules._core.context import ActionContext
from rules._model.fields import Params, flag, line
from rules._model.paths import put
from rules._model.text import Catalogue, Text
from rules.games.verne._character import Naturalist

_ = Catalogue("verne")


class UseCompass(Params):
    question: str | None = line(_("Question"), None)
    in_combat: bool = flag(_("In combat"), advanced=True)
    in_test: bool = flag(_("During a test"), advanced=True)


def use_compass(
    naturalist: Naturalist, params: UseCompass, context: ActionContext
) -> tuple[Naturalist, Report]:
    if not naturalist.compass.owned:
        context.forbid(_("Only its bearer may consult the Compass."))
    if params.in_combat or params.in_test:
        context.forbid(_("The Compass cannot be consulted in combat or during a test."))
    if naturalist.compass.used:
        context.forbid(_("The Compass serves once a game night, or again after a scene of new exploration."))
    lines: list[Text] = [_("Compass: the GM says, by yes or no, whether something notable lies near.")]
    if question := (params.question or "").strip():
        lines.append(_("“{text}”", text=question))
    return put(naturalist, "compass.used", True), Report(lines)


ACTIONS: tuple[Action[Naturalist], ...] = (
    Action(
        "use_compass",
        _("Consult the Compass"),
        UseCompass,
        use_compass,
        _("A yes or a no from the GM."),
        topic=Topic.GOODS,
    ),
)
