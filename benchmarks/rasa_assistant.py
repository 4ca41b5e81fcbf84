"""A real Rasa 3.6 assistant talks to `sayso serve` through its `nlu:` endpoint, on loopback.

    python -m benchmarks.rasa_assistant [--rasa PYTHON]

Both are trained on a small domain first. The exit status is 1 if any answer is unexpected.
"""

import argparse
import json
import secrets
import subprocess
import sys
from pathlib import Path
from tempfile import TemporaryDirectory

import sayso
from benchmarks.peers.engines import environment, program

SAYSO_DOMAIN = """
types:
  instrument: {values: {TSLA: [tesla], AAPL: [apple], NVDA: [nvidia], AMZN: [amazon]}}
intents:
  close_position:
    slots: {instrument: instrument}
    required: [instrument]
    risky: true
    templates: ["(close|exit) [my] {instrument} [position]"]
  faq/hours:
    templates: ["when (are you|is the market) open", "[what are the] (opening|trading) hours"]
  faq/fees:
    templates: ["what (are the fees|does a trade cost)", "how much is the commission"]
"""

PROJECT = {
    "config.yml": """
recipe: default.v1
assistant_id: sayso
language: en
pipeline: []
policies: [{name: RulePolicy}]
""",
    "domain.yml": """
version: "3.1"
intents: [close_position, faq: {is_retrieval_intent: true}]
actions: [utter_faq]
entities: [instrument]
slots:
  instrument:
    type: text
    influence_conversation: false
    mappings: [{type: from_entity, entity: instrument}]
responses:
  utter_closed: [{text: "Closed {instrument}."}]
  utter_faq/hours: [{text: From nine to five.}]
  utter_faq/fees: [{text: One dollar a trade.}]
  utter_rephrase: [{text: Please rephrase.}]
  utter_restart: [{text: Starting over.}]
""",
    "rules.yml": """
version: "3.1"
rules:
  - {rule: close, steps: [intent: close_position, action: utter_closed]}
  - {rule: faq, steps: [intent: faq, action: utter_faq]}
  - {rule: fallback, steps: [intent: nlu_fallback, action: utter_rephrase]}
""",
    # Run by Rasa's interpreter. It loads the assistant as `rasa run --endpoints` does.
    "talk.py": """
import asyncio, json, sys
from rasa.core.agent import load_agent
from rasa.core.utils import AvailableEndpoints
from rasa.model_training import train_core

async def talk(model, endpoints, texts):
    agent = await load_agent(model, endpoints=AvailableEndpoints.read_endpoints(endpoints))
    answers = [await agent.handle_text(text, sender_id="someone") for text in texts]
    return [" ".join(message["text"] for message in answer) for answer in answers]

model = train_core("domain.yml", "config.yml", "rules.yml", "models")
answers = [asyncio.run(talk(model, *each)) for each in json.loads(sys.argv[1]).items()]
with open("answers.json", "w") as file:
    json.dump(sum(answers, []), file)
""",
}

# For each token, the messages and the assistant's answers.
CONVERSATIONS = {
    "right": {
        "close my apple position": "Closed AAPL.",
        '/close_position{"instrument":"TSLA"}': "Closed TSLA.",
        '/close_position{"instrument":': "Please rephrase.",
        "when is the market open": "From nine to five.",
        "what are the fees": "One dollar a trade.",
        "/faq/hours": "From nine to five.",
        "don't close my apple position": "Please rephrase.",
        "/restart": "Starting over.",
    },
    "wrong": {"close my apple position": ""},
}


def answers(rasa: Path, folder: Path) -> list[str]:
    for name, content in {**PROJECT, "sayso.yaml": SAYSO_DOMAIN}.items():
        (folder / name).write_text(content)
    sayso.train(folder / "sayso.yaml", arch="compact").save(folder / "model.sayso")
    tokens = {name: secrets.token_hex() for name in CONVERSATIONS}
    serve = [sys.executable, "-m", "sayso", "serve", folder / "model.sayso", "--port", "0"]
    with_token = environment() | {"SAYSO_TOKEN": tokens["right"]}
    with subprocess.Popen(serve, env=with_token, stderr=subprocess.PIPE, text=True) as server:
        try:
            url = server.stderr.readline().split()[2]
            for name, token in tokens.items():
                (folder / f"{name}.yml").write_text(f"nlu: {{url: '{url}', token: '{token}'}}")
            texts = {f"{name}.yml": list(turns) for name, turns in CONVERSATIONS.items()}
            talk = [rasa.absolute(), "talk.py", json.dumps(texts)]
            subprocess.run(talk, env=environment(), cwd=folder, stdout=sys.stderr, check=True)
        finally:
            server.terminate()
    return json.loads((folder / "answers.json").read_text())


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--rasa", type=Path, default=program("rasa"), help="Python with Rasa 3.6")
    rasa = parser.parse_args().rasa
    if not rasa.exists():
        parser.error(f"{rasa} does not exist. Give --rasa a Python that has Rasa 3.6.")
    with TemporaryDirectory() as folder:
        given = answers(rasa, Path(folder))
    turns = [(token, *turn) for token, each in CONVERSATIONS.items() for turn in each.items()]
    print("| token | message | expected | the assistant's answer |\n|---|---|---|---|")
    for turn, answer in zip(turns, given, strict=True):
        print(f"| {' | '.join([*turn, answer])} |")
    sys.exit(given != [expected for _, _, expected in turns])


if __name__ == "__main__":
    main()
