"""What the rules need to know of the computer that they run on. The desktop and the interface set it."""

from collections.abc import Callable, Sequence

SHARED_SHEET = "~shared"  # After a game's id, it names the rules of the sheet that a party shares.


class Installed:
    ids: Callable[[], Sequence[str]] = tuple  # of the game files
    text: Callable[[str], str] = staticmethod(lambda _game_id: "")
    included: Callable[[str, str], str] = staticmethod(lambda _game_id, _name: "")  # a catalogue file's text
    language = "en"  # A game file's rules write on a sheet in it.
