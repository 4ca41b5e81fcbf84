"""What another reader, such as a language model, makes of a text that the model rejected."""

from collections.abc import Collection, Mapping, Sequence
from typing import Any, NamedTuple

from sayso.decision.clauses import cues_in
from sayso.domain.schema import Schema
from sayso.domain.tools import tool_name
from sayso.errors import SaysoError, suggest
from sayso.interpreter.state import MAX_ANSWERS, Pending, SlotAnswer, digest
from sayso.runtime.compound import MAX_COMMANDS
from sayso.runtime.parse import Parse
from sayso.runtime.parser import Parser
from sayso.text.exact_json import from_json, to_json
from sayso.text.words import MAX_TEXT_LENGTH


class Call(NamedTuple):
    intent: str
    arguments: Mapping[str, Sequence[str]]  # each slot's values, as JSON


def may_hand_over(parse: Parse, parser: Parser) -> bool:
    """A refusal such as "don't pay" was understood, and an overlong text was likely pasted."""
    codes = _cautions(parse, parser)
    is_refusal = {"no_request", "negation"} <= codes
    return any(map(str.isalnum, parse.text)) and not is_refusal and "too_long" not in codes


def pending_for(
    calls: Sequence[Call], parse: Parse, parser: Parser, seed: str, at: int
) -> list[Pending]:
    """No call can hold a condition or a negation, so after one any call is read back."""
    is_doubtful, pending = _cautions(parse, parser) != {"off_topic"}, []
    for index, (intent, arguments) in enumerate(calls):
        answers = tuple(
            SlotAnswer(slot, nth, value, at, is_json=True)
            for slot, values in arguments.items()
            for nth, value in enumerate(values)
        )
        is_read_back = is_doubtful or parser.manifest.schema.intents[intent].risky
        pending.append(
            Pending(
                digest(seed, parse.text, index),
                parse.text,
                at,
                doubts=("fallback",) if is_read_back else (),
                answers=answers,
                intent=intent,
                typed=parse.text,
                is_call=True,
            )
        )
    return pending


def read_calls(returned: object, schema: Schema, intents: Collection[str]) -> list[Call]:
    """Tool calls as OpenAI, Anthropic or MCP write them, in dictionaries or in objects."""
    given = returned if isinstance(returned, list | tuple) else [returned] if returned else []
    if len(given) > MAX_COMMANDS:
        raise _misfit(f"{len(given)} calls, and the limit is {MAX_COMMANDS}.")
    by_name = {tool_name(name): name for name in intents} | {name: name for name in intents}
    return [_call(_field(each, "function") or each, schema, by_name) for each in given]


def _cautions(parse: Parse, parser: Parser) -> set[str]:
    cues = cues_in(parser.preprocessor.read(parse.text).words, parser.manifest.phrasebook)
    return {doubt.code for doubt in parse.doubts} | {kind for kind, _, _ in cues}


def _call(given: object, schema: Schema, by_name: Mapping[str, str]) -> Call:
    if not isinstance(name := _field(given, "name"), str):
        raise _misfit("no tool call. Return None, or {'name': ..., 'arguments': {...}}.")
    if name not in by_name:
        raise _misfit(f"a call of '{name}', which is no tool here. {suggest(name, by_name)}")
    slots, arguments = schema.intents[by_name[name]].slots, {}
    for slot, value in _arguments(given, name).items():
        if slot not in slots:  # to drop it would run something else than was asked
            raise _misfit(f"'{slot}', which '{name}' does not take. {suggest(slot, slots)}")
        values = value if slots[slot].repeats and isinstance(value, list) else [value]
        arguments[slot] = [to_json(each) for each in values if each not in (None, "")]
    texts = [text for values in arguments.values() for text in values]
    if len(texts) > MAX_ANSWERS // 2 or any(len(text) > MAX_TEXT_LENGTH for text in texts):
        raise _misfit(f"more for '{name}' than a command can hold.")
    return Call(by_name[name], arguments)


def _arguments(call: object, name: str) -> dict[str, Any]:
    given = _field(call, "arguments") or _field(call, "input") or {}
    try:
        arguments = from_json(given if isinstance(given, str) else to_json(given))
    except ValueError, TypeError, ArithmeticError, RecursionError:
        arguments = None
    if not isinstance(arguments, dict):
        raise _misfit(f"arguments for '{name}' that are not a JSON object.")
    return arguments


def _field(record: object, name: str) -> Any:
    return record.get(name) if isinstance(record, Mapping) else getattr(record, name, None)


def _misfit(problem: str) -> SaysoError:
    return SaysoError(f"the fallback returned {problem}")
