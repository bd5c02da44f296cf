"""Quêtes Arthuriennes, assembled."""

from rules._core.actions import (
    Action,
    ActionKind,
    FollowUp,
    GroupAction,
    NoParams,
    Phrase,
    Topic,
    Verb,
    seen_by_players,
)
from rules._core.game import FoeForm, Game
from rules._model.text import joined
from rules.games.arthur import (
    INFO,
    _advancement,
    _checks,
    _crafting,
    _damage,
    _group_actions,
    _hazards,
    _healing,
    _magic,
    _opposition,
    _recognition,
    _status,
    _turns,
)
from rules.games.arthur._arrangement import ARRANGEMENT
from rules.games.arthur._character import Hero
from rules.games.arthur._creation import CREATION
from rules.games.arthur._derived import derive
from rules.games.arthur._enums import _
from rules.games.arthur._foe import Foe, make_foe
from rules.games.arthur._stat_block import stat_block
from rules.games.arthur._targets import TARGETS

ACTIONS: tuple[Action[Hero], ...] = (
    Action(
        "test",
        _("Test"),
        _checks.TestParams,
        _checks.test,
        kind=ActionKind.TEST,
        amount="difficulty",
    ),
    Action(
        "persevere",
        _("Persevere"),
        _checks.Persevere,
        _checks.persevere,
        _("Spend a level, roll again and add the Successes."),
    ),
    Action(
        "sacrifice",
        _("Sacrifice levels"),
        _checks.Sacrifice,
        _checks.sacrifice,
        _("Each level spent is one more Success."),
    ),
    Action(
        "unhurried",
        _("Without stress"),
        _checks.Unhurried,
        _checks.unhurried,
        _("No roll: the higher of the Gift and the Virtue gives the Successes."),
    ),
    Action(
        "cast",
        _("Work magic"),
        _magic.Spell,
        _magic.cast,
        _("It needs its Speciality, and every roll costs a level."),
    ),
    Action(
        "craft",
        _("Craft"),
        _crafting.Craft,
        _crafting.craft,
        _("A test of Arts whose difficulty is the Quality aimed at."),
    ),
    Action("oppose", _("Oppose"), _opposition.Oppose, _opposition.oppose, _opposition.RULE),
    Action("resist", _("Resist a hazard"), _hazards.Resist, _hazards.resist),
    Action(
        "recognition",
        _("Recognition"),
        _recognition.Recognition,
        _recognition.recognition,
        _("Do people know who you are?"),
    ),
    Action(
        "damage",
        _("Lose levels"),
        _damage.Damage,
        _damage.damage,
        kind=ActionKind.DAMAGE,
        amount="amount",
        phrase=lambda _hero, params, amount: Phrase(Verb.DRAIN, _damage.levels_words(params.gift, amount)),
    ),
    Action(
        "amend_loss",
        _("Change or redirect the loss"),
        _damage.AmendLoss,
        _damage.amend_loss,
        _("Takes back the levels that a roll has just cost, and applies this loss in their place."),
        topic=Topic.HEALTH,
    ),
    Action(
        "recover",
        _("Recover"),
        _healing.Recover,
        _healing.recover,
        _("Time given wholly to a restoring activity."),
        ActionKind.REST,
    ),
    Action(
        "heal",
        _("Potion or healing"),
        _healing.Heal,
        _healing.heal,
        kind=ActionKind.HEAL,
        amount="amount",
        phrase=lambda _hero, params, amount: Phrase(Verb.RESTORE, _damage.levels_words(params.gift, amount)),
    ),
    Action(
        "end_scene",
        _("End the scene"),
        NoParams,
        _turns.end_scene,
        _("Sacrificed Assets come back."),
        ActionKind.END_SCENE,
    ),
    Action("night_passes", ActionKind.NIGHT.label, NoParams, _turns.night_passes, kind=ActionKind.NIGHT),
    Action(
        "end_evening", ActionKind.END_EVENING.label, NoParams, _turns.end_evening, kind=ActionKind.END_EVENING
    ),
    Action(
        "lasting_harm",
        _("Lasting harm"),
        _damage.WithGift,
        _damage.lasting_harm,
        _("Lowers a Gift's own level by one."),
        topic=Topic.HEALTH,
    ),
    Action(
        "advance",
        _("Advance after a Dilemma"),
        _advancement.Advance,
        _advancement.advance,
        _("+1 to a Gift that was crucial to it, up to its highest Virtue; or a new Speciality."),
        topic=Topic.ADVANCEMENT,
    ),
)

GROUP_ACTIONS: tuple[GroupAction[Hero], ...] = (
    GroupAction(
        "opposition",
        _("Opposition"),
        _group_actions.Opposition,
        _group_actions.opposition,
        "pair",
        _opposition.RULE,
        alone=FollowUp("", "oppose"),
    ),
    GroupAction(
        "hazard",
        _("Hazard"),
        _group_actions.GroupHazard,
        _group_actions.hazard,
        "several",
        _("Each character opposes one die of the hazard's level (our ruling)."),
        rolled_apart=True,
    ),
)

REMINDER = (
    (
        _("Test"),
        _(
            "Roll a D6 for the Gift (+1 with a Speciality), the Virtue (+1 under an Oath) and each Asset. "
            "The best die gives the Successes, which must reach the difficulty."
        ),
    ),
    (
        _("Going further"),
        _(
            "Each level sacrificed is one more Success. To persevere, spend a level, roll again and add. "
            "The risk die is of level 5 (our ruling), and its 6 costs a level. Magic costs a level a roll."
        ),
    ),
    (_("Opposition"), _opposition.RULE),
    (
        _("Loss"),
        _(
            "Tick the levels lost; at 0 the Gift is of no use. You may turn a loss onto Prowess, Wit or "
            "Status, or give up an Asset that you used until the scene ends. "
            "The other Gift takes what it can, an Asset all of it (our ruling)."
        ),
    ),
    (
        _("Recovery"),
        _(
            "A scene of restoring activity gives one level back, a whole day all of that Gift's. "
            "A potion gives back its Quality."
        ),
    ),
    (
        _("Dilemma"),
        _(
            "When the Quest ends, raise a Gift that was crucial, up to the highest Virtue involved, "
            "or take a Speciality."
        ),
    ),
    (_("Restoring activities"), joined(_healing.ACTIVITIES.values(), " ")),
    (_("Joust"), _group_actions.JOUST),
    (
        _("Shooting"),
        _(
            "Knights scorn it in a fight; for sport or the hunt, roll Prowess. A target who sees it coming "
            "may add Prowess to the difficulty."
        ),
    ),
    (
        _("Enchantments"),
        _("On first meeting one, test Wit against its Quality. A success sees through it, and it fades."),
    ),
    (_("Animals"), _("Chasing one opposes its Nature, usually 3. Its claws and fangs are a Common Asset.")),
)

GAME = Game(
    id="arthur",
    info=INFO,
    creation=CREATION,
    arrangement=ARRANGEMENT,
    character=Hero,
    derive=derive,
    states=_status.states,
    warnings=_status.warnings,
    todo=_status.todo,
    summary=_status.summary,
    actions=seen_by_players(*ACTIONS),
    foe=FoeForm(Foe, make_foe, ("weapon_name", "weapon"), "assets"),
    reminder=REMINDER,
    group_actions=seen_by_players(*GROUP_ACTIONS),
    stat_block=stat_block,
    belongings=["assets"],
    targets=TARGETS,
    experience=_advancement.experience,
)
