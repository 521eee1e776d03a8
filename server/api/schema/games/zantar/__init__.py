"""Zantar in the API."""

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
    other_types=(VisibleHand, HiddenHand),
)
