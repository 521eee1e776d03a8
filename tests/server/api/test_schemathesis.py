"""Generated queries and mutations, from a signed-in player in the middle of two games."""

import asyncio

import schemathesis
from hypothesis import HealthCheck, Phase, given, seed, settings
from hypothesis import strategies as st
from schemathesis.graphql import nodes

from server.api.schema.build import schema_text
from server.api.schema.node import TURN
from tests.support.club import configure, look, new_player, start_game
from tests.support.http import token_of

EXAMPLES = 8
ENDS_THE_SESSION = ("Mutation.signOut", "Mutation.deleteAccount")


def cases_of(operation):
    found = []

    @seed(0)
    @settings(
        max_examples=EXAMPLES,
        database=None,
        deadline=None,
        phases=[Phase.generate],
        suppress_health_check=list(HealthCheck),
    )
    @given(operation.as_strategy())
    def collect(case):
        found.append(case)

    collect()
    return found


async def test_nothing_generated_is_a_fault(site, club, ala, bob, caplog):
    configure(club, rate_limits=False)
    games = [await start_game(club, ala, bob, rules) for rules in ("table", "zantar")]
    views = [await look(club, ala, id) for id in games]
    ids = [*games, *(TURN.add(turn.id) for view in views for turn in view.open_turns)]
    schemathesis.graphql.scalar("ID", (st.sampled_from(ids) | st.text()).map(nodes.String))
    schemathesis.graphql.scalar("DateTime", st.datetimes().map(str).map(nodes.String))
    schema = schemathesis.graphql.from_file(schema_text())
    operations = [each.ok() for each in schema.get_all_operations()]
    token, _ = await token_of(club, ala)

    answered = set()
    for operation in operations:
        if operation.label in ENDS_THE_SESSION:
            name = operation.label.removeprefix("Mutation.")
            used, _ = await token_of(club, await new_player(club, name))
        else:
            used = token
        for case in await asyncio.to_thread(cases_of, operation):
            response = await site.post(case.body, used)
            answer = response.json()
            codes = {error["extensions"]["code"] for error in answer.get("errors", ())}
            assert response.status_code == 200, case.body
            assert codes <= {"BAD_REQUEST", "TOO_COMPLEX"}, (case.body, caplog.text)
            assert used != token or "extensions" not in answer, "signed out"
            if answer.get("data"):
                answered.add(operation.label)
    assert len(answered) > 0.9 * len(operations) > 40
    assert not caplog.records
