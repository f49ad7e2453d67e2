"""Schemathesis, in this process. For a long run, set SIXSIDES_API_EXAMPLES to some hundreds."""

import json
import os

import schemathesis
from schemathesis.checks import not_a_server_error
from schemathesis.specs.openapi import checks

from sixsides.web.app import create_app
from sixsides.web.http.pool import EnginePool
from sixsides.web.http.schema import MAX_SECONDS
from sixsides.web.http.visitors import Site

LONG_RUN = int(os.environ.get("SIXSIDES_API_EXAMPLES", 0))
THINKERS = ("/move", "/analysis", "/review", "/judge", "/swap-map")
NEED_STORED_ROWS = ("/api/online", "/api/clubs", "/api/collection/attempts")
CHECKS = [
    not_a_server_error,
    checks.status_code_conformance,
    checks.content_type_conformance,
    checks.response_headers_conformance,
    checks.response_schema_conformance,
]
CONFIG = {
    "generation": {"max-examples": LONG_RUN or 3, "deterministic": True, "database": "none"},
    "phases": {"coverage": {"enabled": bool(LONG_RUN)}},
    "suppress-health-check": ["all"],
}

schema = schemathesis.openapi.from_asgi(
    "/api/openapi.json",
    create_app(EnginePool(), Site("testserver")),
    config=schemathesis.Config.from_dict(CONFIG),
)


@schemathesis.deserializer("application/x-ndjson")
def last_line(_, response):
    return json.loads(response.content.splitlines()[-1])


@schema.parametrize()
def test_every_answer_is_as_the_schema_says(case):
    if case.path.endswith(THINKERS) and isinstance(case.body, dict):
        seconds = case.body.get("seconds")
        if seconds is None or (isinstance(seconds, int | float) and 0.01 < seconds <= MAX_SECONDS):
            case.body = case.body | {"seconds": 0.01}
    case.call_and_validate(checks=CHECKS)


def test_the_examples_in_the_schema_are_accepted(client):
    models = schema.raw_schema["components"]["schemas"]
    for path, methods in schema.raw_schema["paths"].items():
        body = methods.get("post", {}).get("requestBody", {}).get("content", {})
        if "application/json" in body and not path.startswith(NEED_STORED_ROWS):
            [example] = models[body["application/json"]["schema"]["$ref"].split("/")[-1]][
                "examples"
            ]
            assert client.post(path, json=example).status_code == 200, path
