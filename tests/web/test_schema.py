"""Throws what the OpenAPI schema describes, and what it rules out, at every route."""

import pytest
import schemathesis
from hypothesis import given, settings
from schemathesis import GenerationMode
from schemathesis.checks import not_a_server_error
from schemathesis.specs.openapi.checks import response_schema_conformance

from sawbones.model.commands import COMMANDS
from sawbones.web import api

FINITE = [op for op in api.OPERATIONS if op.answer != "text/event-stream"]


def test_the_schema_has_every_command(server):
    schema = server.http.get(f"{server.url}/api/openapi.json").json()
    commands = schema["components"]["schemas"]["Command"]["oneOf"]
    names = [each["$ref"].rpartition("/")[2] for each in commands]
    described = [schema["components"]["schemas"][name]["properties"] for name in names]
    assert [fields["command"]["enum"][0] for fields in described] == list(COMMANDS)


def test_answers_from_the_middle_of_a_night_are_as_the_schema_says(server):
    schema = schemathesis.openapi.from_url(f"{server.url}/api/openapi.json")

    def call(method, path, **body):
        sent = {"body": body} if body else {}
        case = schema[path][method].Case(**sent)
        checks = [response_schema_conformance]
        return case.call_and_validate(headers=server.headers(), checks=checks).json()

    server.do("injure", name="Wren", row="Pestilent Wound")
    warnings = call("POST", "/api/warnings", command="wait", amount=2, unit="days")["warnings"]
    assert any(warning["remedy"] for warning in warnings)
    for command in [
        {"command": "add", "name": "Rat", "hp": "1d4", "monster": True, "encounter": "Cellar"},
        {"command": "hit", "names": ["Ulf"], "amount": 99},
        {"command": "save", "name": ["Bran", "Isolde"], "dice": [20, 1]},
    ]:
        assert "entry" in call("POST", "/api/commands", **command)
    assert call("GET", "/api/status")["blast"]
    assert call("GET", "/api/encounters")["encounters"]
    assert call("POST", "/api/commands", command="long-rest")["fix"]


@pytest.mark.parametrize("operation", FINITE, ids=lambda op: op.path)
def test_no_request_gets_a_server_error(server, operation):
    schema = schemathesis.openapi.from_url(f"{server.url}/api/openapi.json")
    route = schema[operation.path][operation.method]
    cases = route.as_strategy(GenerationMode.POSITIVE)
    if operation.body or operation.query:
        cases |= route.as_strategy(GenerationMode.NEGATIVE)

    @settings(max_examples=300 if operation.path == "/api/commands" else 30)
    @given(cases)
    def send(case):
        # Random names match nobody, and would never get past the first refusal.
        for fields in (case.body, case.query):
            if isinstance(fields, dict) and fields.get("command") != "add":
                fields.update(
                    {k: v for k, v in [("name", "Bran"), ("names", ["Ulf"])] if k in fields}
                )
        checks = [not_a_server_error, response_schema_conformance]
        case.call_and_validate(headers=server.headers(), checks=checks)

    send()
