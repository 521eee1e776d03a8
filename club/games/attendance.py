"""A worker's visits to a game. Each reloads it, does what is due, and is safe to repeat."""

from random import Random

from club import outages
from club.change import Change
from club.club import Club
from club.games import flow
from club.games.deadlines import watch_clocks
from club.games.game import Cancellation, Game, Status, attendance, thinking
from club.games.history import pack_history
from club.games.moves import play
from club.games.sitting import Sitting
from club.players.player import COMPUTERS


async def attend_game(club: Club, game_id: str) -> None:
    await club.do(_attend, game_id)


async def move_for_computer(club: Club, game_id: str) -> None:
    """The computer is given its seat's view, and randomness that is not the game's."""
    game = await club.read().find(Game, game_id)
    turn = game.computer_turn if game else None
    if game is None or turn is None:
        await club.do(_answer_for_computer, game_id, None, None)
        return
    view = game.rules.view(game.read_state(), turn.seat)
    move = game.rules.choose_move(view, COMPUTERS[game.side(turn.seat).player_id or ""], Random())
    await club.do(_answer_for_computer, game_id, turn.nonce, move)


async def _attend(change: Change, game_id: str) -> None:
    game = await change.find(Game, game_id)
    if game is None:
        change.schedule(attendance(game_id), None)
        return
    await outages.enter_silence(change)
    sitting = await Sitting.take_up(change, game)
    sitting.tell_outages()
    if game.is_over:
        if not game.packed:
            await pack_history(change, game)
    elif game.status is Status.WAITING:
        if game.expires_at is not None and game.expires_at <= change.now:
            flow.cancel(sitting, Cancellation.EXPIRED)
    elif not sitting.rules.needs_chance(sitting.state):
        await watch_clocks(sitting)
    elif game.deal_at <= change.now:
        flow.resolve_chance(sitting)
    await sitting.save()


async def _answer_for_computer(
    change: Change, game_id: str, nonce: str | None, move: object
) -> None:
    game = await change.find(Game, game_id)
    if game is None:
        change.schedule(thinking(game_id), None)
        return
    sitting = await Sitting.take_up(change, game)
    if turn := next((turn for turn in game.open_turns if turn.nonce == nonce), None):
        play(sitting, turn, move, change.now)
    await sitting.save()
