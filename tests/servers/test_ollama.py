"""A real Ollama takes the request and the schema of each flow. With so small a model, only the shape counts."""

import json

import jsonschema
import pytest

from harness.loopback import WebServer, forward
from harness.servers import Ollama

# Ollama's default. It cuts a longer prompt without an error, and the instructions go first.
CONTEXT_TOKENS = 4096


@pytest.fixture(scope="module")
def ollama(tmp_path_factory):
    with Ollama(tmp_path_factory.mktemp("ollama")) as server:
        server.import_model()
        yield server


@pytest.mark.parametrize(
    ("flow", "opening", "riddle"),
    [
        ("registration", ["I'd like to register my child", "Jonas Brändli"], "it was the autumn the river flooded"),
        ("itinerary", ["Please make me an itinerary for Lisbon"], "as long as my aunt will have us"),
        ("schedule", ["/language en", "/day"], "my head is pounding and the cupboards are bare"),
        ("research", ["Please find me flights to Lisbon"], "wherever my aunt happens to live"),
    ],
    ids=["registration", "itinerary", "schedule", "research"],
)
def test_ollama_accepts_the_request_and_the_reply_stays_sound(install, ollama, flow, opening, riddle):
    calls = []

    def record(request):
        calls.append((request, forward(request, ollama.url)))
        return calls[-1][1]

    with WebServer(record) as proxy:
        model = {"llm.provider": "ollama", "llm.model": Ollama.MODEL, "llm.base_url": f"{proxy.url}/v1"}
        chat = install(model | {"llm.timeout_seconds": 120}).chat(patience=250)
        before = chat.say_all(opening)
        assert (before["flow"], calls) == (flow, [])
        after = chat.say(riddle)

    assert 1 <= len(calls) <= 2
    for request, response in calls:
        assert (request.path, response.status) == ("/v1/chat/completions", 200), response.body
        sent, answer = json.loads(request.body), response.json()
        assert riddle in sent["messages"][-1]["content"]
        assert answer["usage"]["prompt_tokens"] < CONTEXT_TOKENS
        schema, [choice] = sent["response_format"]["json_schema"]["schema"], answer["choices"]
        jsonschema.Draft202012Validator.check_schema(schema)
        print(answer["usage"], choice)
        if choice["finish_reason"] == "length":
            assert choice["message"]["content"].lstrip().startswith("{")
        else:
            jsonschema.validate(json.loads(choice["message"]["content"]), schema)

    print(after)
    assert (after["flow"], after["language"], after["done"]) == (flow, "en", False)
    assert "?" in after["reply"]
    assert not set("{}`") & set(after["reply"])
    # A task's search term may be inferred. Any other value must stand in the message, and none does.
    if flow != "schedule":
        assert (after["step"], after["slots"]) == (before["step"], before["slots"])
