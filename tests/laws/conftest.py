"""Each law finds the games, actions, fields and controls for itself, so it reaches what comes later."""

import pytest

from desktop._game_files import shipped_ids
from rules import game_ids


@pytest.fixture(params=[*game_ids(), *shipped_ids()])
def game_id(request):
    return request.param
