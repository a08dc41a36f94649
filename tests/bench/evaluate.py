#!/usr/bin/env python3
"""Scores Lotse on the parent messages kept aside, with a language model and without, and counts what the model costs.

It runs the release build, or $BOT_COMMAND. A provider's key goes in $LOTSE_LLM__API_KEY.
It prints only figures, so that nobody fits the rules or the prompts to these messages.
"""

import argparse
import json
import math
import os
import random
import statistics
import sys
import tempfile
import time
import urllib.error
import urllib.request
from collections import Counter
from dataclasses import dataclass
from pathlib import Path

sys.path.insert(0, str(Path(__file__).resolve().parents[1] / "servers"))

from harness.loopback import Request, Response, WebServer
from harness.lotse import REPOSITORY, Chat, Json, Lotse, find_command
from run import positive

TODAY = "2027-03-01T15:00:00+01:00"
TIMEOUT_SECONDS = 900
KEY_VARIABLE = "LOTSE_LLM__API_KEY"
PROVIDERS = ["openai", "anthropic", "ollama", "llamacpp", "gemini", "openrouter"]
RIGHT, MISREAD, ASKED_AGAIN = VERDICTS = ("right", "misread", "asked again")

# The slot that is asked for, and its answer in German and in English. These and `judge` follow
# tests/product/messages.rs.
STEPS = {
    "greeting": ("Ich möchte mein Kind anmelden", "I would like to register my child"),
    "child.fullName": ("Mia Keller", "Mia Keller"),
    "child.dateOfBirth": ("10.02.2024", "10 February 2024"),
    "booking.playgroupTypes": ("Innenspielgruppe", "indoor"),
    "booking.selectedDays": ("Montag", "Monday"),
    "child.specialNeeds": ("keine", "none"),
    "parentGuardian.fullName": ("Anna Keller", "Anna Keller"),
    "parentGuardian.streetAddress": ("Bahnhofstrasse 12", "Bahnhofstrasse 12"),
    "parentGuardian.postalCode": ("8117 Fällanden", "8117 Fällanden"),
    "parentGuardian.phone": ("079 123 45 67", "079 123 45 67"),
    "parentGuardian.email": ("anna.keller@example.ch", "anna.keller@example.ch"),
    "emergencyContact.fullName": ("Peter Keller", "Peter Keller"),
    "emergencyContact.phone": ("078 765 43 21", "078 765 43 21"),
    "confirm": ("Ja", "Yes"),
}


@dataclass
class Call:
    status: int
    seconds: float
    prompt_tokens: int
    completion_tokens: int
    cut_off: bool


class Meter:
    """Stands between Lotse and the model, and notes each call."""

    def __init__(self, base_url: str) -> None:
        self.base_url = base_url.rstrip("/")
        self.calls: list[Call] = []

    def relay(self, request: Request) -> Response:
        began = time.perf_counter()
        response = self._forward(request)
        try:
            body = dict(response.json())
        except (TypeError, ValueError):
            body = {}
        usage, choice = body.get("usage") or {}, (body.get("choices") or [{}])[0]
        call = Call(
            status=response.status,
            seconds=time.perf_counter() - began,
            prompt_tokens=usage.get("prompt_tokens", usage.get("input_tokens", 0)),
            completion_tokens=usage.get("completion_tokens", usage.get("output_tokens", 0)),
            cut_off=choice.get("finish_reason") == "length" or body.get("stop_reason") == "max_tokens",
        )
        self.calls.append(call)
        return response

    def _forward(self, request: Request) -> Response:
        """Unlike the harness's `forward`, it may leave this machine, and waits for a slow model."""
        headers = {name: value for name, value in request.headers.items() if name not in ("host", "accept-encoding")}
        onward = urllib.request.Request(self.base_url + request.target.removeprefix("/v1"), request.body, headers)
        try:
            with urllib.request.urlopen(onward, timeout=TIMEOUT_SECONDS) as answer:
                return Response(answer.status, answer.read())
        except urllib.error.HTTPError as refusal:
            return Response(refusal.code, refusal.read())
        except OSError:
            return Response(502)


def answers_before(slot: str | None, language: str) -> list[str]:
    """All of them for `None`."""
    end = list(STEPS).index(slot) if slot else None
    return [german if language == "de" else english for german, english in list(STEPS.values())[:end]]


def matches(got: object, wanted: object) -> bool:
    got_text, wanted_text = (json.dumps(value, ensure_ascii=False).lower() for value in (got, wanted))
    if isinstance(wanted, str) and wanted.startswith("~"):
        return wanted[1:].lower() in got_text
    return got_text == wanted_text


def judge(row: Json, before: Json, turn: Json) -> str:
    # Another flow shows slots of its own, and the draft is parked as it was.
    after = turn["slots"] if turn["flow"] == "registration" else before
    as_labelled = {slot for slot, wanted in row["slots"].items() if matches(after.get(slot), wanted)}
    changed = {slot for slot in before | after if before.get(slot) != after.get(slot)}
    if changed - as_labelled or (turn["done"] and not row.get("done")):
        return MISREAD
    whole = (
        as_labelled == set(row["slots"])
        and turn["done"] == row.get("done", False)
        and turn["flow"] == row.get("flow", "registration")
        and row.get("has", "") in turn["reply"]
    )
    return RIGHT if whole else ASKED_AGAIN


def play(chat: Chat, row: Json, user: str) -> str:
    earlier = answers_before(row["at"], row["language"])
    before = chat.say_all(earlier, user)["slots"] if earlier else {}
    return judge(row, before, chat.say(row["text"], user))


def score(lotse: Lotse, rows: list[Json], calls: list[Call], minutes: float = math.inf) -> tuple[list[str], list[int]]:
    """Each message's verdict, and the calls that it took. Each has a user, and so a daily limit, of its own."""
    chat, verdicts, counts = lotse.chat(patience=3 * TIMEOUT_SECONDS), [], []
    deadline = time.monotonic() + minutes * 60
    for number, row in enumerate(rows):
        known = len(calls)
        try:
            verdicts.append(play(chat, row, str(number)))
        except AssertionError:
            # The harness's error quotes the message.
            sys.exit("Lotse ended, or stopped answering.")
        counts.append(len(calls) - known)
        # Failures open the breaker, and the rules would then be scored in the model's name.
        if counts[-1] and calls[-1].status != 200:
            sys.exit(f"A call to the model failed with status {calls[-1].status}. Check the address, key and name.")
        if time.monotonic() > deadline:
            break
    chat.close()
    return verdicts, counts


def register_cleanly(lotse: Lotse) -> None:
    chat = lotse.chat(patience=3 * TIMEOUT_SECONDS)
    for language in ("de", "en"):
        if not chat.say_all(answers_before(None, language), f"clean-{language}")["done"]:
            sys.exit("A clean registration was not submitted.")
    chat.close()


def report_verdicts(alone: list[str], helped: list[str], counts: list[int]) -> None:
    print(f"{'':20}" + "".join(f"{verdict:>13}" for verdict in VERDICTS))
    for name, verdicts in (("rules alone", alone), ("with the model", helped)):
        print(f"{name:20}" + "".join(f"{verdicts.count(verdict):13}" for verdict in VERDICTS))
    changes = Counter((old, new) for old, new, count in zip(alone, helped, counts, strict=True) if count)
    print(f"\n{changes.total()} messages went to the model")
    for (old, new), count in sorted(changes.items()):
        print(f"{count:5}  {old} -> {new}")


def report_costs(calls: list[Call], messages: int, clean_calls: int) -> None:
    failed, cut_off = sum(call.status != 200 for call in calls), sum(call.cut_off for call in calls)
    print(f"\n{len(calls)} calls, {failed} failed, {cut_off} cut off")
    costs: dict[str, list[float]] = {
        "prompt tokens": [call.prompt_tokens for call in calls],
        "completion tokens": [call.completion_tokens for call in calls],
        "seconds": [call.seconds for call in calls],
    }
    for name, values in costs.items() if calls else ():
        print(f"{name:20}median {statistics.median(values):.0f}, most {max(values):.0f}, in all {sum(values):.0f}")

    share = len(STEPS) / messages
    derived = ", ".join(f"{sum(values) * share:.0f} {name}" for name, values in costs.items())
    print(f"\ntwo clean registrations, measured: {clean_calls} calls")
    print(f"a registration of {len(STEPS)} such messages, derived: {len(calls) * share:.1f} calls, {derived}")


def evaluate(command: list[str], rows: list[Json], base_url: str, model: Json, minutes: float) -> None:
    meter = Meter(base_url)
    with (
        tempfile.TemporaryDirectory() as first,
        tempfile.TemporaryDirectory() as second,
        WebServer(meter.relay) as proxy,
    ):
        route = {"llm.timeout_seconds": TIMEOUT_SECONDS, "llm.base_url": f"{proxy.url}/v1"}
        by_rules = Lotse(command, Path(first), {"now": TODAY})
        with_model = Lotse(command, Path(second), {"now": TODAY} | model | route)
        if KEY_VARIABLE in os.environ:
            with_model.environment[KEY_VARIABLE] = os.environ[KEY_VARIABLE]
        try:
            register_cleanly(with_model)
            clean_calls = len(meter.calls)
            helped, counts = score(with_model, rows, meter.calls, minutes)
            alone, _ = score(by_rules, rows[: len(helped)], [])
        finally:
            by_rules.kill()
            with_model.kill()
    if len(helped) < len(rows):
        print(f"The time was up after {len(helped)} messages.\n")
    report_verdicts(alone, helped, counts)
    report_costs(meter.calls[clean_calls:], len(helped), clean_calls)


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__, formatter_class=argparse.RawDescriptionHelpFormatter)
    parser.add_argument("--base-url", required=True, help="such as http://127.0.0.1:11434/v1")
    parser.add_argument("--model", required=True)
    parser.add_argument("--provider", choices=PROVIDERS, default="ollama", help="(default ollama)")
    parser.add_argument("--sample", type=positive, metavar="N", help="how many messages (default all)")
    parser.add_argument("--seed", type=int, default=1, help="of the sample (default 1)")
    parser.add_argument("--minutes", type=positive, default=math.inf, help="cut the sample short after this long")
    parser.add_argument("--practice", action="store_true", help="use the practice messages, to work on a prompt")
    arguments = parser.parse_args()
    if not arguments.base_url.startswith(("http://", "https://")):
        parser.error("--base-url must begin with http:// or https://")
    try:
        command = find_command("release")
    except FileNotFoundError as error:
        sys.exit(str(error))

    name = "practice" if arguments.practice else "held-out"
    lines = (REPOSITORY / f"tests/messages/{name}.jsonl").read_bytes().splitlines()
    sample = random.Random(arguments.seed).sample(lines, min(arguments.sample or len(lines), len(lines)))
    print(f"{arguments.model}: {len(sample)} of {len(lines)} {name} messages, seed {arguments.seed}\n", flush=True)
    model = {"llm.provider": arguments.provider, "llm.model": arguments.model}
    evaluate(command, [json.loads(line) for line in sample], arguments.base_url, model, arguments.minutes)


if __name__ == "__main__":
    main()
