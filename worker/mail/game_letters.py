"""Mail about one game, as that game now stands."""

from club.games.game import Status
from club.games.records import exchange_file, game_record
from club.games.views import GameView, TurnView
from club.notices import NoticeKind
from club.present.history import tell_outcome
from club.present.presenter import presenter_of
from club.present.times import clock_terms
from club.present.words import say
from engine.protocol import Outcome
from worker.mail import passages
from worker.mail.desk import Desk, Replies, own_seat
from worker.mail.letter import Buttons, File, Letter, Text, Tone


async def write_game(desk: Desk, letter: Letter, game: GameView, replies: Replies) -> None:
    if game.viewer_turn:
        await _turn(desk, letter, game, game.viewer_turn, replies)
    elif game.outcome:
        await _result(desk, letter, game, game.outcome, replies)
    elif game.cancellation:
        _cancellation(desk, letter, game, replies)
    elif game.status is Status.ACTIVE:
        await _waiting(desk, letter, game, replies)
    elif game.viewer_seat:
        letter.title = desk.say("title-unanswered")
        letter.blocks.append(Text((desk.say("unanswered", moment=_expiry(desk, game)),)))
    else:
        _invitation(desk, letter, game, replies)


async def _turn(
    desk: Desk, letter: Letter, game: GameView, turn: TurnView, replies: Replies
) -> None:
    briefing = presenter_of(game.rules).briefing(game.position, desk.language)
    titles = {NoticeKind.REMINDER: "reminder", NoticeKind.DRAW_OFFER: "offer-in-turn"}
    letter.title = desk.say(f"title-{titles.get(desk.notice.kind, 'turn')}", stage=briefing.stage)
    if lines := passages.deadline(desk, game, turn):
        is_urgent = desk.notice.kind is NoticeKind.REMINDER or turn.is_late
        letter.blocks.append(Text(tuple(lines), tone=Tone.ALERT if is_urgent else Tone.QUIET))
    offers = [*passages.draw_offer(desk, game, replies), *passages.claim(desk, game, replies)]
    hints = ["how-to-plan", "commands"] if game.rules.open_information else ["commands"]
    most_links = passages.MAX_LINKS - sum(isinstance(block, Buttons) for block in offers)
    letter.blocks += [
        *await passages.news(desk, game),
        *offers,
        *passages.position(desk, game),
        *passages.lesson(desk, game, turn, briefing),
        Text((briefing.question,), tone=Tone.STRONG),
        Text((desk.say("how-to-move"),), tone=Tone.QUIET),
        # An unsubscribing link may be a `mailto:` too.
        *passages.options(desk, game, briefing, replies, most_links - (not desk.has_web)),
        *(Text(section.lines, section.title, Tone.LIST) for section in briefing.sections),
        *passages.plans(desk, game),
        Text(tuple(map(desk.say, hints)), tone=Tone.QUIET),
    ]


async def _waiting(desk: Desk, letter: Letter, game: GameView, replies: Replies) -> None:
    titles = {NoticeKind.DRAW_OFFER: "offer", NoticeKind.CLAIM: "claim"}
    letter.title = desk.say(f"title-{titles.get(desk.notice.kind, 'waiting')}")
    letter.blocks += [
        *passages.draw_offer(desk, game, replies),
        *(passages.claim(desk, game, replies) or [Text((passages.awaited(desk, game),))]),
        *await passages.news(desk, game),
        *passages.position(desk, game),
        *passages.plans(desk, game),
    ]


def _invitation(desk: Desk, letter: Letter, game: GameView, replies: Replies) -> None:
    presenter, language = presenter_of(game.rules), desk.language
    kind = "rematch" if game.rematch_of else "invitation"
    letter.title = desk.say(f"title-{kind}")
    invitation = desk.say(kind, name=desk.opponent(game) or "", rules=desk.rules_name(game))
    terms = [
        desk.say("your-side", side=presenter.seat_name(own_seat(game), language)),
        clock_terms(game.terms, language),
        *(desk.say(key) for key in ("rated", "public") if getattr(game.terms, key)),
    ]
    if game.position is not None:
        terms.append(desk.say("set-position"))
    letter.blocks += [
        Text((invitation,), tone=Tone.STRONG),
        Text((presenter.introduction(language),)),
        Text((" ".join(terms),)),
        *passages.position(desk, game),
        Buttons((replies.command("accept"), replies.command("decline"))),
        Text((desk.say("how-to-accept", moment=_expiry(desk, game)),)),
    ]
    if desk.player is None:
        letter.blocks.append(Text((desk.say("for-guests"),), tone=Tone.LESSON))
    else:
        letter.blocks.append(Text((desk.say("how-to-block"),), tone=Tone.QUIET))


async def _result(
    desk: Desk, letter: Letter, game: GameView, outcome: Outcome, replies: Replies
) -> None:
    if outcome.winner is None:
        letter.title = desk.say("title-drawn")
    else:
        letter.title = desk.say("title-won" if outcome.winner == game.viewer_seat else "title-lost")
    lines = [desk.say("result", sentence=tell_outcome(game, outcome, desk.language))]
    if (change := game.seat(own_seat(game)).rating_change) is not None:
        lines.append(desk.say("rating", change=f"{change:+}"))
    letter.blocks += [
        Text(tuple(lines), tone=Tone.STRONG),
        *await passages.news(desk, game),
        *passages.position(desk, game),
        *_rematch(desk, game, replies),
    ]
    name = f"goniec-{game.id}"
    if record := await game_record(desk.change, game):
        letter.attachments.append(File(f"{name}.json", "application/json", record.encode()))
        letter.blocks.append(Text((desk.say("record"),), tone=Tone.QUIET))
    if exported := await exchange_file(desk.change, game):
        extension, text = exported
        file = File(f"{name}.{extension}", "application/octet-stream", text.encode())
        letter.attachments.append(file)


def _cancellation(desk: Desk, letter: Letter, game: GameView, replies: Replies) -> None:
    letter.title = desk.say("title-cancelled" if game.started_at else "title-no-game")
    lines = [say(desk.language, f"event-cancelled-{game.cancellation}")]
    if game.started_at:
        lines.append(desk.say("not-counted"))
    elif game.viewer_seat and game.invitation and game.invitation.address:
        lines.append(desk.say("was-for", address=game.invitation.address))
    letter.blocks += [Text(tuple(lines)), *_rematch(desk, game, replies)]


def _rematch(desk: Desk, game: GameView, replies: Replies) -> list[Text | Buttons]:
    players = [seat.player for seat in game.seats]
    if not game.started_at or not all(p and (p.chosen_name or p.computer) for p in players):
        return []
    return [Text((desk.say("how-to-rematch"),)), Buttons((replies.command("rematch"),))]


def _expiry(desk: Desk, game: GameView) -> str:
    return desk.moment(game.expires_at or desk.change.now)
