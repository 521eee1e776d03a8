"""Mail that is owed. A notice is stored in the commit that causes it, and a worker sends it."""

from collections.abc import Iterator, Mapping
from enum import StrEnum

from club.change import Change
from club.present.words import Language
from club.store import keys
from club.store.record import Entry, Record, new_id
from club.store.work import Queue, Work


class NoticeKind(StrEnum):
    SIGN_IN = "sign-in"  # details: code_id
    CONFIRM_ADDRESS = "confirm-address"  # to the new address; details: code_id
    INVITATION = "invitation"
    TURN = "turn"
    REMINDER = "reminder"
    CLAIM = "claim"  # the opponent is late in a lenient game
    DRAW_OFFER = "draw-offer"  # details: offer_id
    RESULT = "result"
    CANCELLED = "cancelled"
    VACATION_OVER = "vacation-over"
    DIGEST = "digest"
    ANSWER = "answer"  # to a player's own mail


class Notice(Record, kw_only=True):
    """Holds ids only: its words are chosen when it is sent, from what its reader may then see."""

    KIND = "notice"

    kind: NoticeKind
    player_id: str | None = None
    address: str | None = None  # where that is not the player's main one, or there is no player
    language: Language | None = None  # for a reader without an account
    game_id: str | None = None
    turn_id: str | None = None
    details: dict[str, str] = {}
    created_at: float
    send_at: float | None  # None once sending has been given up
    attempts: int = 0
    failure: str | None = None
    held_at: float | None = None  # while no mail at all can be sent
    kept_until: float | None = None  # once given up

    def entries(self) -> Iterator[Entry]:
        if self.send_at is None:
            yield Entry(keys.FAILED_MAIL, self.id, self.created_at)
        if self.held_at is not None:
            yield Entry(keys.HELD_MAIL, self.id, self.held_at)

    def due(self) -> Mapping[Work, float | None]:
        due = {Work(Queue.MAIL, "notice", self.id): self.send_at}
        if self.kept_until is not None:
            due[Work(Queue.MAIL, "failed-notice", self.id)] = self.kept_until
        return due


def notify(
    change: Change,
    kind: NoticeKind,
    *,
    player_id: str | None = None,
    address: str | None = None,
    language: Language | None = None,
    game_id: str | None = None,
    turn_id: str | None = None,
    details: Mapping[str, str] | None = None,
    delay: float = 0,
) -> Notice:
    notice = Notice(
        id=new_id(26),
        kind=kind,
        player_id=player_id,
        address=address,
        language=language,
        game_id=game_id,
        turn_id=turn_id,
        details=dict(details or {}),
        created_at=change.now,
        send_at=change.now + delay,
    )
    change.save(notice)
    return notice
