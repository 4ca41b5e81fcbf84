"""Each message's answer: the commands that it makes ready, in order, up to the next question."""

from collections.abc import Sequence
from datetime import UTC, datetime
from typing import Any, NamedTuple

from sayso import MAX_TEXT_LENGTH, Model, Reply
from sayso.desk.commands import Call, Step
from sayso.desk.handlers import commands_for
from sayso.desk.plans import ALL, Plan, plain_answer
from sayso.desk.refusal import RefusalError
from sayso.desk.wording import amount
from sayso.desk.workspace import Workspace

PATIENCE = 120  # seconds for which a question stays open


class Question(NamedTuple):
    text: str
    options: Sequence[str]
    asked: int
    state: object = None  # the interpreter's, if it is the one that asks
    agreed: str = ""  # the action that a yes to its read-back agrees to
    selling: str = ""  # the instrument whose holding the answer "all" stands for


class Held(NamedTuple):
    """A step that has stopped at a command, for a question of the desk's own."""

    step: Step
    at: int
    plan: Plan[Any]

    @property
    def not_done(self) -> str:
        plan = self.plan
        what = f"{plan.verb} any of them" if plan.is_a_choice else plan.action
        return _lines(f"I did not {what}.", _not_done(self.step.reply, self.at + 1))


class Answer(NamedTuple):
    status: str
    message: str


class Preview(NamedTuple):
    reply: Reply
    note: str = ""


class Conversation:
    def __init__(self, model: Model, desk: Workspace) -> None:
        self._desk = desk
        self._commands = commands_for(model, desk, PATIENCE)
        self._context: object = None
        self._question: Question | None = None
        self._held: Held | None = None

    @property
    def question(self) -> Question | None:
        question = self._question
        return question if question and self._desk.now - question.asked <= PATIENCE else None

    def say(self, text: str, request_id: str) -> Answer:
        question, held = self._question, self._held if self.question else None
        picked = self._picked(text)
        if held and picked is not None:
            self._question = self._held = None
            if not picked:
                return Answer("cancelled", held.not_done)
            return self._work(held.step, held.at, picked=picked)
        step = self._commands.step(*self._request(text), request_id, self._now())
        reply = step.reply
        if held and _is_no_command(text, reply):
            return self._ask(held)
        self._question, self._held, self._context = None, None, reply.context
        status, message = self._work(step, 0, agreed=_agreed(question, reply))
        if status == "rejected" and reply.parses and "help" in self._commands.model.schema.intents:
            message += " Type “help” for the commands."
        return Answer(status, _lines(held.not_done if held else "", message))

    def preview(self, text: str) -> Preview:
        """What `say` would do, with nothing changed."""
        held, picked = self._held if self.question else None, self._picked(text)
        if held and picked is not None:
            if not picked:
                return Preview(Reply("cancelled", held.not_done))
            return Preview(Reply("done", f"{held.plan.verb.capitalize()} {'; '.join(picked)}."))
        reply, _, foreseen = self._commands.preview(*self._request(text), self._now())
        if held and _is_no_command(text, reply):
            return Preview(Reply("ask", held.plan.question))
        if not (reply.commands or reply.status == "confirm"):
            return Preview(reply)
        # Later plans would find things changed by the first, so only its stakes are known.
        try:
            plan = _foresee(reply, foreseen, 0)
        except RefusalError as refusal:
            return Preview(Reply("failed", str(refusal), parses=reply.parses))
        if plan and plan.needs_an_answer and len(reply.commands) == len(foreseen) == 1:
            question = _lines(plan.question, *plan.numbered)
            return Preview(Reply("ask", question, parses=reply.parses))
        return Preview(reply, plan.stakes if plan else "")

    def _now(self) -> datetime:
        return datetime.fromtimestamp(self._desk.now, UTC)

    def _request(self, text: str) -> tuple[str, object, object]:
        question = self._question
        if question and plain_answer(text) in ALL:
            text = self._holding(question.selling) or text
        return text, question.state if question else None, self._context

    def _picked(self, text: str) -> list[str] | None:
        if not (self._held and self.question) or len(text) > MAX_TEXT_LENGTH:
            return None
        symbol, doubt, _ = self._commands.model.resolve("close_chart", "instrument", text)
        return self._held.plan.picked(text, None if doubt else symbol)

    def _work(self, step: Step, start: int, agreed: str = "", picked: Sequence[str] = ()) -> Answer:
        """Run the step's commands from `start` on. `picked` answers the question about that one."""
        lines, at = [], start
        try:
            for at in range(start, len(step.ready)):
                plan = step.ready[at].make()
                if isinstance(plan, str):
                    lines.append(plan)
                elif picked and at == start:
                    lines.append(plan.carry_out(picked))
                elif plan.needs_an_answer and (plan.is_a_choice or plan.action != agreed):
                    status, question = self._ask(Held(step, at, plan))
                    return Answer(status, _lines(*lines, question))
                else:
                    lines.append(plan.carry_out(list(plan.things)))
            at = len(step.ready)
            status, message = self._pass_on(step)
            return Answer(status, _lines(*lines, message))
        except RefusalError as refusal:
            return Answer("failed", _lines(*lines, str(refusal), _not_done(step.reply, at + 1)))

    def _ask(self, held: Held) -> Answer:
        plan, self._held = held.plan, held
        self._question = Question(plan.question, plan.options, self._desk.now)
        status = "ask" if plan.is_a_choice else "confirm"
        return Answer(status, _lines(plan.question, *plan.numbered))

    def _pass_on(self, step: Step) -> Answer:
        """The interpreter's own message. To a question, add what only the account can tell."""
        reply = step.reply
        if not reply.state:
            return Answer(reply.status, reply.message)
        _refuse_exceptions(reply, len(step.ready))
        question = Question(reply.message, reply.options, self._desk.now, reply.state)
        if reply.status == "confirm" and (plan := _foresee(reply, step.foreseen, len(step.ready))):
            if plan.is_a_choice and len(reply.parses) == 1:  # a choice says more than a yes would
                alone = Step(Reply("done", ""), step.foreseen, [])
                status, text = self._ask(Held(alone, 0, plan))
                return Answer(status, _lines(" ".join(reply.parses[0].reasons), text))
            text = _lines(reply.message, plan.stakes)
            question = question._replace(text=text, agreed=plan.action)
        elif not reply.options and (held := self._holding(symbol := _selling(reply))):
            text = f"{reply.message} You hold {held}."
            question = question._replace(text=text, options=["all"], selling=symbol)
        self._question = question
        return Answer(reply.status, question.text)

    def _holding(self, symbol: str) -> str:
        position = self._desk.broker.positions.get(symbol)
        return amount(position.quantity) if position and position.quantity > 0 else ""


def _is_no_command(text: str, reply: Reply) -> bool:
    """While the desk's question is open, "all" is a try at an answer, and never a ticker."""
    return reply.status == "rejected" or plain_answer(text) in ALL


def _selling(reply: Reply) -> str:
    """The instrument of a sale that lacks only its quantity."""
    lacks = [(parse.intent, parse.missing) for parse in reply.parses]
    return reply.parses[0]["instrument"] or "" if lacks == [("sell", ("quantity",))] else ""


def _refuse_exceptions(reply: Reply, at: int) -> None:
    """A yes or a choice could act on the very thing that was to be left out."""
    for parse in reply.parses[at : at + 1]:
        for doubt, reason in zip(parse.doubts, parse.reasons, strict=True):
            if doubt.code == "exception":
                raise RefusalError(f"{reason} Nothing was done. Name what you do want instead.")


def _foresee(reply: Reply, calls: Sequence[Call], at: int) -> Plan[Any] | None:
    """The first plan of the commands from `at` on. One that must fail is not worth a read-back."""
    _refuse_exceptions(reply, at)
    planners = [call for call in calls[at:] if call.only_plans]
    try:
        plan = planners[0].make() if planners else None
    except RefusalError:
        if planners[0] is calls[at]:
            raise
        return None  # an earlier command may yet make it possible
    return plan if isinstance(plan, Plan) else None


def _agreed(question: Question | None, reply: Reply) -> str:
    """A reply with parses is to a new command, which nobody has agreed to."""
    return question.agreed if question and not reply.parses else ""


def _not_done(reply: Reply, start: int) -> str:
    """The commands from `start` on, and any that were still to be asked about."""
    left = [command.description for command in reply.commands[start:]]
    if reply.state and start <= len(reply.commands):
        left.append("the rest of what you typed")
    return f"Not done: {'; '.join(left)}." if left else ""


def _lines(*lines: str) -> str:
    return "\n".join(filter(None, lines))
