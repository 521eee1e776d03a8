"""A blocked player's invitations and chat never arrive, and they are not told so."""

from club.change import Change
from club.players.player import Player, member
from club.refusal import Code, Refusal

MAX_BLOCKED = 200


async def block_player(change: Change, player_id: str, other_id: str) -> Player:
    player = await member(change, player_id)
    if other_id == player_id or await change.find(Player, other_id) is None:
        raise Refusal(Code.NOT_FOUND, "no-player", "playerId")
    if other_id not in player.blocked:
        if len(player.blocked) >= MAX_BLOCKED:
            raise Refusal(Code.CONFLICT, "too-many", "playerId", limit=MAX_BLOCKED)
        player.blocked.append(other_id)
        change.save(player)
    return player


async def unblock_player(change: Change, player_id: str, other_id: str) -> Player:
    player = await member(change, player_id)
    player.blocked = [id for id in player.blocked if id != other_id]
    change.save(player)
    return player


def are_apart(one: Player, another: Player) -> bool:
    return one.id in another.blocked or another.id in one.blocked
