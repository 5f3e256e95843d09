import os

import pytest
from hypothesis import settings

from sheetapp import systems

os.environ.setdefault("QT_QPA_PLATFORM", "offscreen")

settings.register_profile("quick", derandomize=True, max_examples=40, deadline=None, database=None)
settings.load_profile("quick")

systems.PACKAGES["lantern"] = "lantern"


@pytest.fixture(params=list(systems.PACKAGES))
def game(request):
    """Each game in turn, the tests' own included."""
    return systems.game_named(request.param)
