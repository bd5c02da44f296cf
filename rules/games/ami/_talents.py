"""The 26 talents and their five domains."""

from rules._model.fields import Model, part
from rules._model.text import Catalogue, Choice
from rules.games.ami._potential import Potential

_ = Catalogue("ami")


class Domain(Choice):
    ERUDITION = "erudition", _("Scholarship")
    SCIENCE = "science", _("Science")
    SOCIAL = "social", _("Social")
    PHYSIQUE = "physique", _("Physical")
    TECHNIQUE = "technique", _("Technical")


class Talent(Choice):
    ANTHROPOLOGIE = "anthropologie", _("Anthropology")
    ARCHEOLOGIE = "archeologie", _("Archaeology")
    GEOGRAPHIE = "geographie", _("Geography")
    LINGUISTIQUE = "linguistique", _("Linguistics")
    SOCIETES = "societes", _("Societies")
    SOCIETES_SECRETES = "societes_secretes", _("Secret societies")
    BOTANIQUE = "botanique", _("Botany")
    GEOLOGIE = "geologie", _("Geology")
    MEDECINE = "medecine", _("Medicine")
    ZOOLOGIE = "zoologie", _("Zoology")
    SCIENCES_PURES = "sciences_pures", _("Pure sciences")
    CONVAINCRE = "convaincre", _("Persuasion")
    EMPATHIE = "empathie", _("Empathy")
    PRESTANCE = "prestance", _("Presence")
    STATUT = "statut", _("Status")
    PRESTIGE_ARCADIEN = "prestige_arcadien", _("Arcadian prestige")
    FORCER = "forcer", _("Might")
    PROGRESSER = "progresser", _("Athletics")
    SE_BATTRE = "se_battre", _("Fighting")
    VIGILANCE = "vigilance", _("Vigilance")
    DEXTERITE = "dexterite", _("Dexterity")
    ARTISANAT = "artisanat", _("Crafts")
    HYPERBOREEN = "hyperboreen", _("Hyperborean")
    MACHINERIES = "machineries", _("Machinery")
    SURVIE = "survie", _("Survival")
    INTENDANCE = "intendance", _("Stewardship")


TALENTS_OF = {
    Domain.ERUDITION: (
        Talent.ANTHROPOLOGIE,
        Talent.ARCHEOLOGIE,
        Talent.GEOGRAPHIE,
        Talent.LINGUISTIQUE,
        Talent.SOCIETES,
        Talent.SOCIETES_SECRETES,
    ),
    Domain.SCIENCE: (
        Talent.BOTANIQUE,
        Talent.GEOLOGIE,
        Talent.MEDECINE,
        Talent.ZOOLOGIE,
        Talent.SCIENCES_PURES,
    ),
    Domain.SOCIAL: (
        Talent.CONVAINCRE,
        Talent.EMPATHIE,
        Talent.PRESTANCE,
        Talent.STATUT,
        Talent.PRESTIGE_ARCADIEN,
    ),
    Domain.PHYSIQUE: (Talent.FORCER, Talent.PROGRESSER, Talent.SE_BATTRE, Talent.VIGILANCE, Talent.DEXTERITE),
    Domain.TECHNIQUE: (
        Talent.ARTISANAT,
        Talent.HYPERBOREEN,
        Talent.MACHINERIES,
        Talent.SURVIE,
        Talent.INTENDANCE,
    ),
}
DOMAIN_OF = {talent: domain for domain, talents in TALENTS_OF.items() for talent in talents}
BEYOND_XP = (Talent.STATUT, Talent.LINGUISTIQUE, Talent.PRESTIGE_ARCADIEN)


ABOUT = {
    Talent.ANTHROPOLOGIE: _("Peoples, their customs and legends."),
    Talent.ARCHEOLOGIE: _("Dating ruins and relics; digging up old proof."),
    Talent.GEOGRAPHIE: _("Where a land lies, and how to get there."),
    Talent.LINGUISTIQUE: _("Making out a strange tongue. A language a point."),
    Talent.SOCIETES: _("Who is who at the Surface; laws and treaties."),
    Talent.SOCIETES_SECRETES: _("Lodges, sects and those behind them."),
    Talent.BOTANIQUE: _("Plants, mosses and mushrooms."),
    Talent.GEOLOGIE: _("Rocks and crystals."),
    Talent.MEDECINE: _("Diagnosis, first aid, antidotes."),
    Talent.ZOOLOGIE: _("Animals and how they behave."),
    Talent.SCIENCES_PURES: _("Mathematics, physics, chemistry."),
    Talent.CONVAINCRE: _("Arguing, rallying, lying well."),
    Talent.EMPATHIE: _("Reading feelings; seeing through a lie."),
    Talent.PRESTANCE: _("Charm and bearing."),
    Talent.STATUT: _("Fortune and rank. Seldom rolled."),
    Talent.PRESTIGE_ARCADIEN: _("Renown in the Club. Seldom rolled."),
    Talent.FORCER: _("Lifting and breaking. Adds to melee damage."),
    Talent.PROGRESSER: _("Running, climbing, swimming, sneaking."),
    Talent.SE_BATTRE: _("Attacking and parrying, in a speciality."),
    Talent.VIGILANCE: _("Noticing and searching. Gives initiative."),
    Talent.DEXTERITE: _("Knots, pockets, sleight of hand."),
    Talent.ARTISANAT: _("Smithing, building, handiwork."),
    Talent.HYPERBOREEN: _("Understanding Atlantean devices."),
    Talent.MACHINERIES: _("Driving and mending engines."),
    Talent.SURVIE: _("Finding food and the way in the wild."),
    Talent.INTENDANCE: _("Cooking, stores, keeping things running."),
}


class Talents(Model):
    anthropologie: Potential = part(Talent.ANTHROPOLOGIE.label)
    archeologie: Potential = part(Talent.ARCHEOLOGIE.label)
    geographie: Potential = part(Talent.GEOGRAPHIE.label)
    linguistique: Potential = part(Talent.LINGUISTIQUE.label)
    societes: Potential = part(Talent.SOCIETES.label)
    societes_secretes: Potential = part(Talent.SOCIETES_SECRETES.label)
    botanique: Potential = part(Talent.BOTANIQUE.label)
    geologie: Potential = part(Talent.GEOLOGIE.label)
    medecine: Potential = part(Talent.MEDECINE.label)
    zoologie: Potential = part(Talent.ZOOLOGIE.label)
    sciences_pures: Potential = part(Talent.SCIENCES_PURES.label)
    convaincre: Potential = part(Talent.CONVAINCRE.label)
    empathie: Potential = part(Talent.EMPATHIE.label)
    prestance: Potential = part(Talent.PRESTANCE.label)
    statut: Potential = part(Talent.STATUT.label)
    prestige_arcadien: Potential = part(Talent.PRESTIGE_ARCADIEN.label)
    forcer: Potential = part(Talent.FORCER.label)
    progresser: Potential = part(Talent.PROGRESSER.label)
    se_battre: Potential = part(Talent.SE_BATTRE.label)
    vigilance: Potential = part(Talent.VIGILANCE.label)
    dexterite: Potential = part(Talent.DEXTERITE.label)
    artisanat: Potential = part(Talent.ARTISANAT.label)
    hyperboreen: Potential = part(Talent.HYPERBOREEN.label)
    machineries: Potential = part(Talent.MACHINERIES.label)
    survie: Potential = part(Talent.SURVIE.label)
    intendance: Potential = part(Talent.INTENDANCE.label)
