"""Two games that differ only in what a viewer may not know look the same to that viewer.

A game is played twice in an empty club, with the same ids, dice and public moves. The second time,
the cards that the viewer has not seen lie in another order, and the opponent has sealed another
order and made private plans.
"""

import secrets
from dataclasses import dataclass, field, replace
from functools import cache
from random import Random
from urllib.parse import urlsplit

import pytest
from graphql import (
    execute,
    get_named_type,
    is_abstract_type,
    is_leaf_type,
    is_required_argument,
    parse,
)

from club.games import views
from club.games.chat import save_note
from club.games.creation import Proposal, create_game
from club.games.history import events_of
from club.games.invitations import join_game
from club.games.moves import submit_move
from club.games.plans import set_standing_order
from club.players.tokens import authenticate
from club.store.work import Queue
from engine.chance import CommittedChance
from engine.protocol import Played, other
from engine.zantar import rules as zantar
from engine.zantar.cards import Card
from engine.zantar.state import Phase
from server.api.context import Context
from tests.support.api import Api, schema
from tests.support.club import configure, look, new_player, settle
from tests.support.http import serving
from tests.support.zantar import rules_of
from worker.jobs import run_due

RULES = rules_of("zantar-quick")
SECRET_BYTES = 32
# These are walked whole where they are first met. Elsewhere one field tells which is meant.
SHARED = {"Game": "id", "Seat": "number", "Player": "id", "Card": "code", "RuleSet": "key"}
ARGUMENTS = {
    "Query.node": "id: $turn",
    "Query.game": "id: $game",
    "Query.player": 'name: "Opponent"',
    "Query.ruleSet": 'key: "zantar-quick"',
    "Query.leaderboard": 'game: "zantar"',
    "Query.previewMove": "turnId: $turn, move: {notation: $move}",
    "Query.previewLine": "gameId: $game, moves: [$move]",
    "Game.positionAt": "eventNumber: $number",
    "Game.events": "first: 100",
}


def selection(kind, walked):
    """Every field that can be reached from a type."""
    if is_abstract_type(kind):
        kinds = schema().get_possible_types(kind)
        return " ".join(
            f"... on {each} {{ __typename {selection(each, walked)} }}" for each in kinds
        )
    if kind.name in walked:
        return SHARED[kind.name]
    walked |= {kind.name} & SHARED.keys()
    return " ".join(selected(kind, name, walked) for name in kind.fields)


def selected(kind, name, walked):
    arguments, inner = ARGUMENTS.get(f"{kind}.{name}"), get_named_type(kind.fields[name].type)
    needed = any(map(is_required_argument, kind.fields[name].args.values()))
    assert arguments or not needed, f"add {kind}.{name} to ARGUMENTS"
    call = f"{name}({arguments})" if arguments else name
    return call if is_leaf_type(inner) else f"{call} {{ {selection(inner, walked)} }}"


@cache
def walks():
    """By name: all of the schema, and the parts to ask again for each turn, move and event."""
    query, game = schema().query_type, schema().type_map["Game"]
    walked = {"Seat", "Card"}
    # The game first, so that it is walked whole. Its seats and one of its cards are too.
    roots = [selected(query, name, walked) for name in dict.fromkeys(["game", *query.fields])]
    seats = f"seats {{ {selection(schema().type_map['Seat'], set())} }}"
    cards = f"... on VisibleHand {{ cards {{ {selection(schema().type_map['Card'], set())} }} }}"
    hands = f"position {{ ... on ZantarPosition {{ armies {{ hand {{ {cards} }} }} }} }}"
    bodies = {
        "all": " ".join([*roots, f"whole: game(id: $game) {{ {seats} {hands} }}"]),
        "turn": selected(query, "node", set(SHARED)),
        "preview": selected(query, "previewMove", set(SHARED)),
        "past": f"game(id: $game) {{ {selected(game, 'positionAt', set(SHARED))} }}",
    }
    header = "query ($game: ID!, $turn: ID!, $move: String!, $number: Int!)"
    return {name: parse(f"{header} {{ {body} }}") for name, body in bodies.items()}


@dataclass
class Script:
    """A game up to a moment at which the hidden seat has a secret."""

    hidden: int
    secret: bytes
    moves: list = field(default_factory=list)  # (seat, order); the last may still be sealed
    decks: dict = field(default_factory=dict)  # the shuffles that replace the true ones
    has_plans: bool = False


def is_worth_seeing(state, hidden, moment):
    if moment is Phase.MOVES:
        return state.round == 2 and RULES.awaited(state) == (other(hidden),)
    return state.phase is moment and state.army(hidden).sealed and RULES.awaited(state)


def dealt(script):
    chance = CommittedChance(script.secret)
    return {seat: chance.shuffle(f"deck/{seat}", RULES.ruleset.cards) for seat in (1, 2)}


@dataclass(frozen=True, kw_only=True)
class Stacked(CommittedChance):
    decks: dict

    def shuffle(self, label, items):
        return self.decks[int(label[-1])]


def replayed(script, moves):
    chance = Stacked(script.secret, decks=script.decks)
    state = RULES.resolve_chance(RULES.start(), chance).state
    for seat, order in moves:
        state = RULES.apply(state, seat, order).state
        if RULES.needs_chance(state):
            state = RULES.resolve_chance(state, chance).state
    return state


def twins(hidden, moment, seed):
    """Two scripts that the other seat must not be able to tell apart."""
    for attempt in range(1000):
        random = Random(f"{seed} {attempt}")
        first = Script(hidden, random.randbytes(SECRET_BYTES))
        first.decks = dealt(first)
        state = replayed(first, [])
        while state.round < 3 and not state.outcome and not is_worth_seeing(state, hidden, moment):
            seat = hidden if hidden in RULES.awaited(state) else other(hidden)
            first.moves.append((seat, random.choice(RULES.legal_moves(RULES.view(state, seat)))))
            state = replayed(first, first.moves)
        if not is_worth_seeing(state, hidden, moment):
            continue
        public = first.moves[:-1] if state.army(hidden).sealed else first.moves
        second = replace(first, moves=list(public), decks=restacked(first, public, state, random))
        second.has_plans = True
        if state.army(hidden).sealed:
            orders = RULES.legal_moves(RULES.view(replayed(second, public), hidden))
            others = [order for order in orders if order != first.moves[-1][1]]
            second.moves.append((hidden, random.choice(others or orders)))
        ours, theirs = state.army(hidden), replayed(second, second.moves).army(hidden)
        if ours.hand != theirs.hand and (not ours.sealed or ours.sealed != theirs.sealed):
            return first, second
    raise AssertionError("no game reaches such a moment")


def restacked(script, public, state, random):
    """Shuffle all that has not been shown: the hidden hand, and what is left of both decks."""
    decks = {}
    for seat, deck in script.decks.items():
        unseen = list(range(len(RULES.ruleset.slots), len(deck)))
        if seat == script.hidden:
            for mover, order in public:
                for _, card in order.placements if mover == seat else ():
                    unseen.remove(next(place for place in unseen if deck[place] == card))
        else:
            unseen = unseen[len(unseen) - len(state.army(seat).deck) :]
        moved = dict(zip(unseen, random.sample(unseen, len(unseen)), strict=True))
        decks[seat] = [deck[moved.get(place, place)] for place in range(len(deck))]
    return decks


@pytest.fixture
def watch(club, smtp, monkeypatch):
    """Play a script in an emptied club, and return all that the viewer and a spectator can get."""
    configure(club, rate_limits=False)

    async def watch(script):
        ids = Random(0)
        monkeypatch.setattr(
            secrets,
            "token_bytes",
            lambda size: script.secret if size == SECRET_BYTES else ids.randbytes(size),
        )
        monkeypatch.setattr(
            CommittedChance, "shuffle", lambda _, label, cards: script.decks[int(label[-1])]
        )
        await club.store.redis.flushall()
        viewer, opponent = await new_player(club, "Viewer"), await new_player(club, "Opponent")
        players = {script.hidden: opponent, other(script.hidden): viewer}
        api = await Api.of(club, viewer)
        proposal = Proposal(rule_set="zantar-quick", name=players[2].name, seat=1, public=True)
        game = (await club.do(create_game, players[1].id, proposal)).id
        await run_due(club, [Queue.MAIL])
        await club.do(join_game, players[2].id, game)
        turns = []
        for seat, order in script.moves:
            await settle(club)
            await run_due(club, [Queue.MAIL])
            turns.append((await look(club, players[seat], game)).viewer_turn.id)
            await club.do(submit_move, players[seat].id, turns[-1], order.notation)
        await settle(club)
        if script.has_plans:
            await club.do(save_note, opponent.id, game, "a secret")
            await club.do(set_standing_order, opponent.id, game, "hold-gambles", on=True)
        ids.seed(1)
        await run_due(club, [Queue.MAIL])

        seen = {"export": await api.do("exportData", "json")}
        for number, mail in enumerate(each for each in smtp.take() if "viewer@" in each.recipient):
            seen[f"mail {number}"] = (mail["Subject"], mail.text, mail.html, mail.files)
        view = await look(club, viewer, game)
        turns = [f"turn_{id}" for id in (*turns[-3:], *(turn.id for turn in view.open_turns))]
        for who, client in (("seat", api), ("spectator", Api(club))):
            async for name, value in routes(club, client, view, turns):
                seen[f"{who}: {name}"] = value
        return seen

    return watch


async def routes(club, api, view, turns):
    bearer = await authenticate(club, api.token)
    usual = {"game": view.id, "turn": f"turn_{view.viewer_turn.id}", "move": "pass", "number": 1}

    async def walk(name, **variables):
        result = await execute(
            schema(), walks()[name], None, Context(club, bearer), usual | variables
        )
        assert result.errors is None
        return result.data

    yield "every field", await walk("all")
    for turn in turns:
        yield turn, await walk("turn", turn=turn)
        for move in ("hold all", "roll all", "deploy none", "effect harc r9", "?"):
            if turn != usual["turn"]:
                input = {"turnId": turn, "move": {"notation": move}}
                yield f"{turn} {move}", await api.attempt("submitMove", **input)
    legal = [move.notation for move in RULES.legal_moves(view.position)]
    for move in (*legal[:: max(1, len(legal) // 4)], *(f"boost 1 {card}" for card in Card)):
        if bearer:
            yield f"preview {move}", await walk("preview", move=move)

    steps = {each.steps: each for each in await events_of(club.read(), view)}
    assert any(isinstance(each.event, Played) for each in steps.values())
    pictures = []
    for happening in steps.values():
        past = await walk("past", number=happening.number)
        yield f"position {happening.number}", past
        if position := past["game"]["positionAt"]:
            pictures.append(urlsplit(position["pictureUrl"]))
    async with serving(club) as site:
        for url in (pictures[0], pictures[-1]):
            response = await site.http.get(f"{url.path}?{url.query}")
            assert response.content.startswith(b"\x89PNG")
            yield url.path, response.content


async def differences(watch, hidden, moment, seed=0):
    first, second = [await watch(script) for script in twins(hidden, moment, seed)]
    assert first.keys() == second.keys()
    assert "mail 1" in first
    return [name for name in first if first[name] != second[name]]


@pytest.mark.parametrize(
    ("hidden", "moment"), [(1, Phase.MOVES), (2, Phase.GAMBLE), (1, Phase.DEPLOY)]
)
async def test_secrets_make_no_difference(watch, hidden, moment):
    assert await differences(watch, hidden, moment) == []


async def test_planted_leaks_are_noticed(watch, monkeypatch):
    def showing_sealed_answers(reading, game, times, turn, viewer_seat):
        return views.turn_view(reading, game, times, turn, turn.seat)

    monkeypatch.setattr(zantar.Zantar, "redact", lambda _, event, seat: event)
    monkeypatch.setattr("club.games.history.turn_view", showing_sealed_answers)
    found = await differences(watch, 2, Phase.GAMBLE)
    assert {"export", "seat: every field", "spectator: every field"} <= set(found)
    assert any(name.startswith("spectator: turn_") for name in found)
    assert any(name.startswith("mail") for name in found)
