"""Each law finds the games, actions, fields and controls for itself, so it reaches what comes later."""

import pytest

from tests.games import EVERY_GAME, installed


@pytest.fixture(params=EVERY_GAME)
def game_id(request, home):
    return installed(request.param)
