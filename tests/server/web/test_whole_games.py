"""Two browsers, one English on a desk and one Polish on a phone, from sign-in to the result."""

import json

from playwright.sync_api import expect

from tests.support.browser import Member, fresh_address, mailed_code, mailed_text, see
from tests.support.redis import wait_until

MARKUP = "<img src=x onerror=alert(1)>"
PHONE = {"viewport": {"width": 390, "height": 700}, "has_touch": True, "locale": "pl-PL"}
STATE = """status eventCount viewerTurn { id legalMoves {
    notation
    ... on DraughtsMove { path victims }
    ... on ZantarMove { verb slots cards { code } effect rolled }
} }"""
ANSWER = "query($id: ID!) { node(id: $id) { ... on Turn { answer { notation } } } }"


def turns(goniec, game, visitors):
    """Each turn to the end of the game, once its player's page has caught up by itself."""
    tokens = {visitor: visitor.token for visitor in visitors}

    def awaited():
        for visitor, token in tokens.items():
            state = see(goniec, token, game, STATE)
            if state["viewerTurn"] or state["status"] == "FINISHED":
                return visitor, state
        return None

    while True:
        visitor, state = wait_until(awaited, 30)
        expect(visitor.page.locator(".chronicle li")).to_have_count(state["eventCount"])
        if state["status"] == "FINISHED":
            return
        yield visitor, state["viewerTurn"]


def test_draughts_from_signing_in_to_the_rematch(goniec, visit):
    host, guest = visit(address="/"), visit(**PHONE)
    address, invited = fresh_address(), fresh_address()
    host.field("E-mail address").fill(address)
    host.press("Send me a code")
    host.field("Code").fill(mailed_code(goniec, address))
    host.press("Sign in")
    host.field("Your name").fill(MARKUP)
    host.press("Join the club")
    host.page.get_by_role("link", name="New game").click()
    host.choose("Table draughts")
    host.field("Their e-mail address").fill(invited)
    host.press("Send the invitation")
    game = host.game

    guest.open(f"/game/{game}")
    guest.field("Adres e-mail").fill(invited)
    guest.press("Wyślij mi kod")
    link = mailed_text(goniec, invited, r"/sign-in\?\S+")
    guest = visit(address=link, beside=guest)
    guest.page.reload()  # opening the link uses nothing up
    guest.press("Zaloguj się")
    guest.field("Twoja nazwa").fill("Żaneta")
    guest.press("Dołącz do klubu")
    guest.sees(f"{MARKUP} zaprasza Cię do gry")
    assert guest.game == game
    guest.press("Przyjmij")

    for visitor, turn in turns(goniec, game, (host, guest)):
        moves = turn["legalMoves"]
        visitor.tap(*moves[55 % len(moves)]["path"])  # a choice that happens to make a short game
        visitor.confirm()

    outcome = see(goniec, host.token, game, "outcome { text }")["outcome"]
    expect(host.desk).to_contain_text(outcome["text"])
    expect(guest.page.locator(".seat").first).to_contain_text(MARKUP)
    assert guest.page.locator("img[src=x]").count() == 0
    guest.press("Zaproponuj rewanż")
    host.press("Accept the rematch")
    expect(host.page.locator(".chronicle li")).to_have_count(1)
    assert host.game == guest.game != game


def test_zantar_with_entropy_from_both_seats_and_a_record_that_verifies(goniec, visit, tmp_path):
    ala, ola = Member(goniec, "Ala"), Member(goniec, "Ola", "PL")
    host, guest = visit(ala, "/new"), visit(ola, **PHONE)
    host.choose("Quick Zantar")
    host.choose("Member")
    host.field("Their name").fill(ola.name)
    host.press("Send the invitation")
    game = host.game
    guest.press("Przyjmij")  # the invitation reaches the open list by itself

    combats, verbs = 0, set()
    for visitor, turn in turns(goniec, game, (host, guest)):
        if visitor.page.locator(".combat").count():
            combats += 1
            visitor.desk.locator(".primary").click()
        move = choose(turn["legalMoves"], verbs)
        verbs.add(move["verb"])
        give_order(visitor, move)
        visitor.confirm()
        played = goniec.graphql(ANSWER, visitor.token, id=turn["id"])["node"]["answer"]
        assert played["notation"] == move["notation"]
    assert combats > 0
    assert verbs >= {"BOOST", "SWAP", "PASS", "DEPLOY"}

    if host.page.locator(".combat").count():  # unless a Volley ended it
        host.press("Continue")
    ended = ala.see(game, "commitment outcome { text } seats { entropy }")
    expect(host.desk).to_contain_text(ended["outcome"]["text"])
    assert len({seat["entropy"] for seat in ended["seats"]} - {None, ""}) == 2
    host.unfold("About this game")
    host.sees(ended["commitment"])
    with host.page.expect_download() as download:
        host.page.get_by_role("link", name="Record (JSON)").click()
    download.value.save_as(record := tmp_path / "record.json")
    assert json.loads(record.read_text())["commitment"] == ended["commitment"]
    assert goniec.run("verify", record).returncode == 0


def choose(moves, verbs_tried):
    """Each verb at the first chance; otherwise a boost, with its effect if it has one."""
    boosts = [move for move in moves if move["verb"] == "BOOST"]
    untried = [move for move in moves if move["verb"] not in verbs_tried]
    return (untried or sorted(boosts, key=lambda move: not move["effect"]) or moves[::-1])[0]


def give_order(visitor, move):
    army, verb = visitor.page.locator(".army.near"), move["verb"]
    for index, slot in enumerate(move["slots"]):
        if verb != "SWAP":
            army.locator(f'[data-card="{move["cards"][index]["code"]}"]').first.click()
        army.locator(f'[data-slot="{slot}"]').click()
    for lane in move["rolled"]:
        visitor.desk.locator(f'[name="lane-{lane}"][value=roll]').check()
    if verb == "EFFECT":
        visitor.desk.locator(f"[value={move['effect']}]").click()
    elif verb in ("PASS", "GAMBLE", "DEPLOY"):
        visitor.desk.locator(".answers button").last.click()
    expect(visitor.confirmation).to_be_visible()
    if (variants := visitor.desk.locator("select")).count():
        variants.select_option(move["notation"])
