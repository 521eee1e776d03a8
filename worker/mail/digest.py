"""All the turns that wait for a player, in one mail."""

from club.games.game import Status
from club.games.lists import count_turns, games_of, turns_of
from club.games.views import GameView, TurnView
from club.present.presenter import presenter_of
from worker.mail import passages
from worker.mail.desk import Desk, Replies
from worker.mail.letter import Block, Buttons, Heading, Letter, Text, Tone

MAX_GAMES = 30
# Gmail clips a long mail. As its HTML grows, games are told briefly, and then only counted.
_BYTES_IN_FULL = 36_000
_BYTES = 64_000
_LISTED = 12
_EVENTS = 20
_LINKS = 4


async def write_turns(desk: Desk, letter: Letter) -> int:
    """Most urgent first, each with a reply link of its own. Returns how many there are."""
    if desk.player is None:
        return 0
    page = await turns_of(desk.change, desk.player.id, MAX_GAMES)
    turns = [item for _, item in page.items if item]
    count = len(turns)
    if page.has_more:
        count = await count_turns(desk.change, desk.player.id)
    letter.blocks.append(Text((desk.say("digest-how" if turns else "digest-empty"),)))
    left_out, size, frame = count, 0, _size(desk, [])
    for game, turn in turns:
        if size < _BYTES:
            blocks = await _game(desk, game, turn, in_full=size < _BYTES_IN_FULL)
            letter.blocks += blocks
            left_out, size = left_out - 1, size + _size(desk, blocks) - frame
    if left_out > 0:
        letter.blocks.append(Text((desk.say("digest-more", count=left_out),), tone=Tone.ALERT))
    return count


async def write_other_games(desk: Desk, letter: Letter) -> None:
    """The player's games in which no move is asked of them, a line each."""
    if desk.player is None:
        return
    pages = [
        await games_of(desk.change, desk.player.id, status, _LISTED)
        for status in (Status.WAITING, Status.ACTIVE)
    ]
    games = [game for page in pages for _, game in page.items if game and not game.viewer_turn]
    if invitations := [game for game in games if game.viewer_seat is None]:
        letter.blocks.append(Heading(desk.say("invitations")))
    for game in invitations:
        # The invitation itself is a tap away: nobody should accept terms that they have not seen.
        replies = Replies(desk, await desk.ticket(game), f"Re: {desk.subject(game)}")
        button = Buttons((replies.command("board"),), in_text=True)
        letter.blocks += [Text((desk.subject(game),), tone=Tone.STRONG), button]
    if others := [desk.subject(game) for game in games if game.viewer_seat]:
        letter.blocks += [Heading(desk.say("other-games")), Text(tuple(others))]
    if any(page.has_more for page in pages):
        letter.blocks.append(Text((desk.say("and-more"),), tone=Tone.QUIET))


async def _game(desk: Desk, game: GameView, turn: TurnView, *, in_full: bool) -> list[Block]:
    subject = desk.subject(game)
    replies = Replies(desk, await desk.ticket(game), f"Re: {subject}")
    presenter = presenter_of(game.rules)
    briefing = presenter.briefing(game.position, desk.language)
    when = " ".join([f"{briefing.stage}.", *passages.deadline(desk, game, turn)])
    blocks: list[Block] = [Heading(subject), Text((when,), tone=Tone.QUIET)]
    if in_full:
        blocks += await passages.news(desk, game, _EVENTS, most_chat=3)
    blocks += [*passages.draw_offer(desk, game, replies), *passages.position(desk, game)]
    if in_full:
        blocks += passages.lesson(desk, game, turn, briefing)
    blocks.append(Text((briefing.question,), tone=Tone.STRONG))
    if in_full:
        blocks += passages.options(desk, game, briefing, replies, _LINKS)
    draft = presenter.spell(briefing.draft, desk.language) if briefing.draft else ""
    answer = replies.link(desk.say("button-reply"), draft)
    blocks.append(Buttons((answer, replies.command("board")), in_text=True))
    if proofs := await passages.proofs(desk, game):
        blocks.append(Text(tuple(proofs), tone=Tone.SMALL))
    return blocks


def _size(desk: Desk, blocks: list[Block]) -> int:
    return len(Letter(language=desk.language, subject="", blocks=blocks).html("").encode())
