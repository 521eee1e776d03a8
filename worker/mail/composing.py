"""From a notice to a whole message, with its envelope and its ticket."""

import re
from dataclasses import dataclass
from email.utils import formatdate
from urllib.parse import quote

from club.change import Change
from club.games.views import GameView
from club.notices import NoticeKind
from club.players import codes
from club.players.export import export_data
from club.players.player import Player
from club.post.errands import CODES, Errand
from club.post.threads import find_thread
from club.post.tickets import (
    Ticket,
    Use,
    address_with,
    issue_ticket,
    mark_sent,
    message_id_of,
    subject_with,
    token_of,
)
from club.post.unsubscribing import Stop, stop_url
from club.present.presenter import presenter_of
from club.refusal import Refusal
from worker.mail import mime
from worker.mail.desk import Desk, Replies
from worker.mail.digest import write_other_games, write_turns
from worker.mail.game_letters import write_game
from worker.mail.letter import Buttons, Code, File, Heading, Letter, Link, Text, Tone
from worker.mail.passages import proofs

# An answer's details that are about the mail itself. All others go on its ticket.
_FOR_THE_MAIL = ("text", "show", "in_reply_to", "subject", "attach")
_MESSAGE_ID = re.compile(r"<?([!-;=?-~]{1,250})>?")


@dataclass(frozen=True, slots=True)
class Outgoing:
    notice_id: str
    kind: NoticeKind
    ticket: Ticket
    sender: str
    message: bytes
    lessons: list[str]
    chat_told: dict[str, int]
    is_retry: bool


async def compose(change: Change, errand: Errand) -> Outgoing:
    """The change holds the mail's tickets, and must be committed before it is sent."""
    desk, notice = Desk(change, errand), errand.notice
    if notice.kind in CODES:
        # The address is not proved yet, so a reply from it speaks for no player.
        ticket = await issue_ticket(change, notice, errand.address, None)
        letter = _code(desk)
        headers = {"Subject": letter.subject}
    else:
        write = _answer if notice.kind is NoticeKind.ANSWER else _notification
        letter, ticket = await write(desk, errand.game)
        headers = await _threading(desk, letter, ticket)
        if errand.game:
            letter.small_print += await proofs(desk, errand.game)
            letter.links += desk.web_links("game", f"game/{errand.game.id}")
        if errand.player:
            letter.links += desk.web_links("settings", "settings")
        if notice.kind is not NoticeKind.ANSWER:
            headers |= _unsubscribing(desk, letter, ticket)
    letter.closing = desk.say("closing", moment=desk.moment(change.now), tag=notice.id[:4])
    club, settings = change.club, change.settings
    headers = {
        "From": f"Goniec <{settings.mail_address}>",
        "To": errand.address,
        **headers,
        "Date": formatdate(change.now, usegmt=True).replace("GMT", "+0000"),
        "Message-ID": message_id_of(club, ticket.id),
        "Auto-Submitted": "auto-replied" if notice.kind is NoticeKind.ANSWER else "auto-generated",
        "X-Auto-Response-Suppress": "All",
        "X-MS-Reactions": "disallow",
        "Content-Language": errand.language,
    }
    # Gmail shows a thread's first picture again wherever a later one has the same id.
    message = mime.message(letter, headers, f".{notice.id[:8]}@goniec")
    sender = address_with(settings, token_of(club, ticket.id, Use.BOUNCE))
    told = desk.lessons, desk.chat_told
    return Outgoing(notice.id, notice.kind, ticket, sender, message, *told, notice.attempts > 0)


async def remember(change: Change, sent: Outgoing) -> None:
    """Note what the reader has now been told."""
    await mark_sent(change, sent.ticket)
    for game_id, number in sent.chat_told.items():
        if thread := await find_thread(change, sent.ticket.address, game_id):
            thread.chat_told = max(thread.chat_told, number)
            change.save(thread)
    if sent.lessons and sent.ticket.player_id:
        player = await change.get(Player, sent.ticket.player_id)
        player.lessons = sorted({*player.lessons, *sent.lessons})
        change.save(player)


def _code(desk: Desk) -> Letter:
    code, kind = codes.code_of(desk.change.club, desk.notice.details["code_id"]), desk.notice.kind
    letter = Letter(language=desk.language, subject=desk.say(f"subject-{kind}", code=code))
    letter.title = desk.say(f"title-{kind}")
    name = desk.player.name if desk.player else ""
    letter.blocks += [Text((desk.say(kind, name=name),)), Code(code)]
    if kind is NoticeKind.SIGN_IN:
        links = desk.web_links(kind, f"sign-in?email={quote(desk.address, safe='')}&code={code}")
    else:
        links = desk.web_links("settings", "settings")
    if links:
        letter.blocks.append(Buttons(tuple(links), in_text=True))
    warning = desk.say("code-warning", minutes=codes.LIFETIME // 60)
    letter.blocks.append(Text((warning,), tone=Tone.QUIET))
    return letter


async def _notification(desk: Desk, game: GameView | None) -> tuple[Letter, Ticket]:
    ticket = await desk.ticket(game)
    letter = Letter(language=desk.language, subject=desk.subject(game) if game else "")
    if game:
        await write_game(desk, letter, game, Replies(desk, ticket, f"Re: {letter.subject}"))
    else:
        count = await write_turns(desk, letter)
        letter.title = desk.say(f"title-{desk.notice.kind}", count=count)
        letter.subject = desk.say("subject", title=letter.title)
        if desk.notice.kind is NoticeKind.VACATION_OVER:
            letter.blocks.insert(0, Text((desk.say("vacation-over"),), tone=Tone.STRONG))
    return letter, ticket


async def _answer(desk: Desk, game: GameView | None) -> tuple[Letter, Ticket]:
    details = desk.notice.details
    show, kept = details.get("show"), {k: v for k, v in details.items() if k not in _FOR_THE_MAIL}
    ticket = await desk.ticket(game, kept, shown=show == "board")
    subject = desk.subject(game) if game else details.get("subject") or desk.say("subject-answer")
    opening, *paragraphs = (
        tuple(paragraph.splitlines()) for paragraph in details.get("text", "").split("\n\n")
    )
    letter = Letter(language=desk.language, subject=subject, opening=opening)
    letter.title = desk.say("title-answer")
    letter.blocks += (_paragraph(lines) for lines in paragraphs if lines)
    if show == "board" and game:
        await write_game(desk, letter, game, Replies(desk, ticket, f"Re: {subject}"))
        if opening:
            letter.blocks.insert(sum(map(bool, paragraphs)), Heading(letter.title))
    elif show == "rules" and game:
        sections = presenter_of(game.rules).rules_text(desk.language)
        letter.blocks.append(Heading(desk.say("title-rules", rules=desk.rules_name(game))))
        letter.blocks += (Text(section.lines, section.title) for section in sections)
    elif show == "games":
        await write_turns(desk, letter)
        await write_other_games(desk, letter)
    if details.get("attach") == "export" and desk.player:
        await _attach_export(desk, letter, desk.player)
    return letter, ticket


def _paragraph(lines: tuple[str, ...]) -> Text:
    """One that starts with no sentence starts with its title."""
    has_title = len(lines) > 1 and not lines[0].endswith((".", "?", "!"))
    return Text(lines[1:], lines[0].rstrip(":")) if has_title else Text(lines)


async def _attach_export(desk: Desk, letter: Letter, player: Player) -> None:
    try:
        # In a change that is dropped, so that retrying this mail uses up no quota.
        data = await export_data(Change(desk.change.club), player.id)
    except Refusal as refusal:
        letter.blocks.append(Text((refusal.message(desk.language),), tone=Tone.ALERT))
    else:
        letter.attachments.append(File("goniec.json", "application/json", data.encode()))


async def _threading(desk: Desk, letter: Letter, ticket: Ticket) -> dict[str, str]:
    club, settings = desk.change.club, desk.change.settings
    token = token_of(club, ticket.id)
    headers = {
        "Reply-To": address_with(settings, token),
        "Subject": subject_with(settings, letter.subject, token),
    }
    thread = await find_thread(desk.change, desk.address, ticket.game_id or desk.notice.id)
    earlier = [thread.id + stub.nonce for stub in thread.references] if thread else []
    references = [message_id_of(club, id) for id in earlier if id != ticket.id]
    if answered := _MESSAGE_ID.fullmatch(desk.notice.details.get("in_reply_to", "").strip()):
        references = [*references[:1], *references[1:][-9:], f"<{answered[1]}>"]
    if references:
        headers |= {"In-Reply-To": references[-1], "References": " ".join(references)}
    return headers


def _unsubscribing(desk: Desk, letter: Letter, ticket: Ticket) -> dict[str, str]:
    stop = Stop.NOTICES if desk.player else Stop.INVITATIONS
    label = desk.say(f"link-{stop}")
    if desk.has_web:
        url = stop_url(desk.change.club, desk.player, desk.address, desk.language)
        letter.links.append(Link(label, url))
        return {
            "List-Unsubscribe": f"<{url}>",
            "List-Unsubscribe-Post": "List-Unsubscribe=One-Click",
        }
    letter.links.append(Replies(desk, ticket, stop).link(label, stop))
    letter.small_print.insert(0, desk.say(f"how-to-{stop}-by-mail"))
    return {"List-Unsubscribe": f"<{letter.links[-1].url}>"}
