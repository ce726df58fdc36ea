"""Requests generated from the OpenAPI description: none fails, and each answer is as described."""

import pytest
import schemathesis
from hypothesis import HealthCheck, given, settings
from hypothesis import strategies as st
from schemathesis import GenerationMode
from schemathesis.specs.openapi.checks import response_schema_conformance, status_code_conformance

from lucie.rules import GAMES, because
from lucie.server.wire.failures import Denied
from tests.server.games import WIN, a_past_day, ranked
from tests.serving import refusal
from tests.support import rounds

# Enough examples of these that some always pass the door.
MAIN = {"POST /api/v1/tables", "POST /api/v1/tables/{id}/actions"}


@pytest.mark.long
def test_generated_requests_never_give_a_500(host, database_url, deal):
    def no_solver(*_):
        raise Denied(503, because("coach.busy"))

    visitor = host(database_url, public=True)
    coach = visitor.app.state.services.coach
    coach.ask = no_solver  # the coach's own tests put it to work
    player = visitor()
    description = schemathesis.openapi.from_dict(player.get("/openapi.json"))
    operations = [result.ok() for result in description.get_all_operations()]
    assert len(operations) > 15
    answered = set()

    for operation in sorted(operations, key=lambda operation: operation.method == "delete"):
        ranked(player, deal, WIN)
        player.act("save", name="Ann")
        player.open("fresh")
        modes = [operation.as_strategy(generation_mode=GenerationMode.POSITIVE)]
        if operation.body or operation.query or operation.path_parameters:
            modes.append(operation.as_strategy(generation_mode=GenerationMode.NEGATIVE))

        examples = rounds(40 if operation.label in MAIN else 12 if operation.body else 4)

        @settings(max_examples=examples, suppress_health_check=list(HealthCheck))
        @given(st.one_of(modes), st.sampled_from([*GAMES, None, None]))
        def ask(case, game):
            if game:
                aim(case, player.open("resume"), game)
            request = case.as_transport_kwargs(base_url="http://127.0.0.1")
            request.pop("cookies", None)
            if isinstance(request.get("data"), bytes | str):
                request["content"] = request.pop("data")
            response = player.client.request(**request)
            assert response.status_code < 500 or refusal(response) == (503, "coach.busy")
            if response.status_code == 200:
                answered.add(case.operation.label)
            case.validate_response(
                response, checks=[status_code_conformance, response_schema_conformance]
            )

        ask()
    assert answered > MAIN


def aim(case, table, game):
    """Made-up ids and revisions would all be turned away at the door."""
    real = {"id": table["id"], "source": table["id"], "revision": table["revision"], "game": game}
    for part in (case.path_parameters, case.body):
        if isinstance(part, dict):
            part.update({name: value for name, value in real.items() if name in part})
            if "how" in part:
                part.update(game=game, source=table["id"], number="18", date=a_past_day())
            if part.get("action") == "move" and table["moves"]:
                part.setdefault("move", table["moves"][0])
