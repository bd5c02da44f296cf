"""Keeps what the GM wrote about a foe, once that foe has left the table."""

from rules._model import paths
from rules._party import evenings
from rules._party.foes import has_new_notes
from rules._party.party import Party


def keep_notes(before: Party, after: Party, day: str) -> Party:
    """A person's go to their secret in the notebook, and any other foe's to the evening's private lines."""
    for foe in before.foes if before.foes is not after.foes else ():
        if after.foe(foe.id) or not has_new_notes(foe):
            continue
        if person := after.entry(foe.person):
            secret = "\n".join(filter(None, [person.secret.rstrip(), foe.notes.strip()]))
            after = paths.put(after, f"lore.{person.id}.secret", secret)
        else:
            after = evenings.with_note(after, day, f"{foe.name} — {foe.notes.strip()}")
    return after
