import asyncio
import sys
from datetime import date, datetime, timedelta
from decimal import Decimal
from enum import Enum
from typing import Annotated, Literal

import pytest
from click.testing import CliRunner
from msgspec import Meta

import sayso
from sayso.cli import main
from sayso.sources import load_app, read_domain
from sayso.sources.formats.domain_writer import write_domain
from sayso.values.specs import NumberSpec

NOW = datetime(2027, 3, 10, 9).astimezone()
MODULE = """
import sayso

class Shelf:
    def find(self, sentence): return []
    def resolve(self, text, now): return sayso.Resolution(text)
    def samples(self, rng): return iter(lambda: "a1", None)

app = sayso.App(types={"shelf": Shelf()})

@app.command(slots={"shelf": "shelf"})
def clear(shelf): "Empty a shelf."
"""


class Room(Enum):
    GREAT_HALL = 1
    STUDY = 2


def new_app(**settings):
    app = sayso.App()

    @app.command(templates=["book {room} [{day}] [for {length}] [with {guests}]"], **settings)
    async def book(
        room: Room,
        command: sayso.Command,
        day: date | None = None,
        length: timedelta = timedelta(hours=1),
        guests: Annotated[int, Meta(ge=1, le=8)] = 1,
    ):
        """Reserve a room.

        Args:
            guests: How many people
        """
        return room, day, length, guests

    @app.command("order", risky=False, templates=["order {dishes} [{dishes}] [{hot}] [x {size}]"])
    def food(dishes: list[Literal["soup", "pie"]], hot: bool = True, size: Literal[1, 2] = 1):
        return dishes, hot, size

    @app.check(book)
    def is_free(room: Room):
        if room is Room.STUDY:
            raise sayso.SaysoError("It is taken.")

    return app


@pytest.fixture(scope="module")
def model(scripted_model, tmp_path_factory):
    *_, path = write_domain(read_domain(new_app()), tmp_path_factory.mktemp("app"))
    return scripted_model(path.read_text())


@pytest.fixture
def say(model):
    return lambda text: asyncio.run(sayso.Interpreter(model, app=new_app()).astep(text, now=NOW))


@pytest.fixture
def module(write, tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    monkeypatch.setattr(sys, "path", sys.path.copy())
    yield write("stores.py", MODULE)
    sys.modules.pop("stores", None)


def test_functions_are_a_domain():
    schema = read_domain(new_app()).schema
    book, order = schema.intents["book"], schema.intents["order"]
    assert (book.description, book.required, book.risky) == ("Reserve a room.", ("room",), True)
    assert book.slots["guests"].description == "How many people"
    assert schema.spec_of("book", "guests") == NumberSpec(Decimal(1), Decimal(8), integer=True)
    assert schema.spec_of("book", "day").shapes == ("day",)
    assert (order.risky, order.slots["dishes"].repeats) == (False, True)


type Size = Literal["small", "large"]
type Count = Annotated[int, Meta(ge=1), "How many"]
type Some[T] = list[T] | None
type Tree = list[Tree]
type Lost = Missing  # noqa: F821


def domain_of(annotation):
    app = sayso.App()

    @app.command
    def order(thing: annotation):
        """Order a thing."""

    return read_domain(app)


@pytest.mark.parametrize(
    ("alias", "meant"),
    [
        (Size, Literal["small", "large"]),
        (Count | None, Annotated[int, Meta(ge=1), "How many"] | None),
        (Some[Size], list[Literal["small", "large"]] | None),
    ],
)
def test_a_type_alias_is_what_it_stands_for(alias, meant):
    assert domain_of(alias).schema == domain_of(meant).schema


@pytest.mark.parametrize(("alias", "cause"), [(Tree, "no slot can hold"), (Lost, "Import it")])
def test_an_alias_that_cannot_be_read_is_named(alias, cause):
    with pytest.raises(sayso.SaysoError, match=cause):
        domain_of(alias)


def test_an_app_reads_data_beside_its_module_only_as_a_domain(module, write):
    module.write_text(MODULE.replace("App(", 'App(data=["reviewed.jsonl"], '))
    app = load_app("stores:app")
    with pytest.raises(sayso.SaysoError, match=r"stores\.py:9.*no file 'reviewed\.jsonl'"):
        read_domain(app)
    write("reviewed.jsonl", '{"text": "wipe it bare", "intent": "clear"}')
    assert "wipe it bare" in [each.text for each in read_domain(app).examples]
    write("reviewed.jsonl", '{"text": "wipe it bare", "intent": "claer"}')
    with pytest.raises(sayso.SaysoError, match=r"reviewed\.jsonl:1.*claer"):
        read_domain(app)


def test_functions_get_their_annotated_types(say):
    (booked,) = say("book great hall tomorrow for 90 minutes with 3").results
    assert booked == (Room.GREAT_HALL, date(2027, 3, 11), timedelta(minutes=90), 3)
    assert type(booked[-1]) is int
    assert say("order soup pie not hot x 2").results == ((["soup", "pie"], False, 2),)


@pytest.mark.parametrize("when", ["next week", "tomorrow at 3pm"])
def test_a_date_parameter_gets_only_a_day(say, when):
    assert say(f"book great hall {when}").status == "ask"


def test_a_month_is_no_timedelta(say):
    reply = say("book great hall for 2 months")
    assert reply.status == "failed" and "weeks, days or hours" in reply.message


def test_a_check_refuses(say):
    assert say("book study").message == "It is taken."


def test_a_boolean_is_one_in_a_tool_call(say, model):
    (command,) = say("order soup not hot").commands
    assert model.tool_call(command, "mcp")["arguments"] == {"dishes": ["soup"], "hot": False}


@pytest.mark.parametrize("settings", [{"risky": False}, {"confirm_above": {"guests": 4}}])
def test_a_model_of_another_policy_is_refused(model, settings):
    with pytest.raises(sayso.SaysoError, match="Train again"):
        sayso.Interpreter(model, app=new_app(**settings))


def untyped(thing): ...
def nested(thing: dict[str, int]): ...
def starred(*things: str): ...
def plain(thing: str): ...


@pytest.mark.parametrize(
    ("function", "settings", "message"),
    [
        (untyped, {}, "no slot can hold 'thing'"),
        (nested, {}, "no slot can hold 'thing: dict"),
        (starred, {}, "cannot be passed by name"),
        (plain, {"riskey": False}, "Did you mean 'risky'"),
        (plain, {"slots": {"thing": "nope"}}, "'nope' is not defined"),
        (plain, {"templates": ["go {other}"]}, "has no slot 'other'"),
    ],
)
def test_a_mistake_is_named_with_its_line(function, settings, message):
    app = sayso.App()
    with pytest.raises(sayso.SourceError, match=rf"test_app.py:\d+: .*{message}"):
        app.command(**settings)(function)
        read_domain(app)


@pytest.mark.parametrize("arguments", [["check"], ["generate"], ["import", "-o", "out"]])
def test_commands_take_an_app_with_its_own_types(module, arguments):
    result = CliRunner().invoke(main, [*arguments, "stores:app"])
    assert result.exit_code == 0, result.output
    assert list(load_app("stores:app").types) == ["shelf"]


def test_a_file_of_that_name_wins(module, write):
    write("stores:app", '{"text": "hi", "intent": "greet"}')
    assert list(read_domain("stores:app").schema.intents) == ["greet"]


@pytest.mark.parametrize(
    ("reference", "message"),
    [
        ("stores:ap", "Did you mean 'app'"),
        ("shops:app", "no module 'shops'"),
        ("broken:app", "broken.py:2: importing 'broken' raised ZeroDivisionError"),
    ],
)
def test_an_app_that_is_not_found_is_named(module, write, refusal, reference, message):
    write("broken.py", "\n1 / 0")
    assert message in refusal(reference)
