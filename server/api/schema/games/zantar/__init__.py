"""Zantar in the API."""

from engine.zantar.state import Ending
from server.api.schema.games import Exposure
from server.api.schema.games.zantar.events import EVENTS
from server.api.schema.games.zantar.moves import ZantarMove, ZantarMoveInput
from server.api.schema.games.zantar.parameters import ZantarParameters
from server.api.schema.games.zantar.position import HiddenHand, VisibleHand, ZantarPosition

EXPOSURE = Exposure(
    position=ZantarPosition,
    move=ZantarMove,
    move_input=ZantarMoveInput,
    parameters=ZantarParameters,
    events=EVENTS,
    endings={
        Ending.GENERALS_LOST: "Zantar: the loser has lost too many Generals.",
        Ending.ARMY_LOST: "Zantar: the loser has no fighting cards left.",
        Ending.BOTH_LOST: "Zantar: both armies fell at once.",
        Ending.ROUND_LIMIT: "Zantar: the last round was played, and losses decided.",
    },
    other_types=(VisibleHand, HiddenHand),
)
