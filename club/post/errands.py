"""Whether a notice is still worth a mail, and to whom. Decided at the moment of sending."""

from dataclasses import dataclass

from club.change import Reading, Wanted
from club.games.game import Game, Status
from club.games.lists import count_turns
from club.games.views import GameView, view_for_guest, view_game
from club.notices import Notice, NoticeKind
from club.players.addresses import Address, address_id, address_record
from club.players.codes import Proof, proof_id
from club.players.player import Notices, Player
from club.players.preferences import next_digest
from club.post.threads import Thread, thread_id
from club.present.words import Language
from club.store.errors import Unreadable

CODES = (NoticeKind.SIGN_IN, NoticeKind.CONFIRM_ADDRESS)


@dataclass(frozen=True, slots=True)
class Errand:
    """A notice that is to be mailed now."""

    notice: Notice
    address: str
    player: Player | None  # None for a guest
    language: Language
    game: GameView | None  # as this reader may see it


async def errand_for(reading: Reading, notice: Notice) -> Errand | None:
    """None if the notice is to be dropped. Raises `Unreadable`."""
    await reading.fetch(*_wanted((Player, notice.player_id), (Game, notice.game_id)))
    player = reading.fetched(Player, notice.player_id) if notice.player_id else None
    if notice.player_id and (player is None or player.deleted):
        return None
    address = notice.address or (player.addresses[0] if player else "")
    language = notice.language or (player.language if player else Language.EN)
    thread = thread_id(reading.club, address, notice.game_id or notice.id)
    await reading.fetch((Address, address_id(address)), (Thread, thread))
    errand = Errand(notice, address, player, language, await _game(reading, notice, address))
    if notice.kind in CODES:
        # Whatever else holds: a code is the way to end a suppression.
        return errand if await _code_is_good(reading, errand) else None
    known = await address_record(reading, address)
    if known.suppressed:
        return None
    is_wanted = notice.kind is NoticeKind.ANSWER or (
        _player_wants(player, errand) if player else not known.refuses_invitations
    )
    return errand if is_wanted and await _still_holds(reading, errand) else None


def _wanted(*records: tuple[type[Player] | type[Game], str | None]) -> list[Wanted]:
    return [(kind, id) for kind, id in records if id]


async def _game(reading: Reading, notice: Notice, address: str) -> GameView | None:
    if notice.game_id is None:
        return None
    if notice.player_id is None:
        return await view_for_guest(reading, address, notice.game_id)
    stored = reading.fetched(Game, notice.game_id)
    game = await view_game(reading, notice.player_id, notice.game_id)
    if game is None and stored and stored.is_visible_to(notice.player_id):
        raise Unreadable(Game.key(stored.id))  # the notice waits until the game is mended
    return game


async def _code_is_good(reading: Reading, errand: Errand) -> bool:
    proof = await reading.find(Proof, proof_id(errand.address, errand.notice.player_id))
    is_live = proof is not None and proof.expires_at > reading.now
    return is_live and proof is not None and proof.code_id == errand.notice.details["code_id"]


def _player_wants(player: Player, errand: Errand) -> bool:
    kind = errand.notice.kind
    if player.suspended or player.notices is Notices.NONE:
        return False
    if player.notices is Notices.EVERY_TURN:
        return kind is not NoticeKind.DIGEST
    if kind is NoticeKind.DIGEST:
        # Of the digests that an outage has kept back, only the last is sent.
        return (player.next_digest_at or 0) <= (next_digest(player, errand.notice.created_at) or 0)
    if kind is NoticeKind.TURN:
        turn = errand.game.viewer_turn if errand.game else None
        return bool(turn and turn.deadline and turn.deadline <= (player.next_digest_at or 0))
    return True


async def _still_holds(reading: Reading, errand: Errand) -> bool:
    notice, game, player = errand.notice, errand.game, errand.player
    match notice.kind:
        case NoticeKind.TURN | NoticeKind.REMINDER:
            return bool(game and game.viewer_turn and game.viewer_turn.id == notice.turn_id)
        case NoticeKind.INVITATION:
            return game is not None and game.status is Status.WAITING
        case NoticeKind.DRAW_OFFER:
            offer = game.draw_offer if game else None
            return offer is not None and offer.id == notice.details["offer_id"]
        case NoticeKind.CLAIM:
            return game is not None and game.viewer_can_claim
        case NoticeKind.RESULT | NoticeKind.CANCELLED:
            return game is not None
        case NoticeKind.DIGEST:
            return bool(player and await count_turns(reading, player.id))
        case NoticeKind.VACATION_OVER:
            return player is not None and player.away_until(reading.now) is None
    return True
