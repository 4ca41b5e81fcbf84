import pytest
from click.testing import CliRunner
from prompt_toolkit.application import create_app_session
from prompt_toolkit.completion import CompleteEvent
from prompt_toolkit.document import Document
from prompt_toolkit.input import create_pipe_input
from prompt_toolkit.output import DummyOutput

from sayso.cli import main
from sayso.cli.prompting import NameCompleter, SlotLexer, typed_lines


def test_a_session(trading_model_path):
    lines = [
        "buy tesla",
        ":json",
        ":intents",
        ":hepl",
        "x" * 1001,
        "\x1b[2J",
        ":quit",
        "sell 1 aapl",
    ]
    result = CliRunner().invoke(main, ["shell", str(trading_model_path)], input="\n".join(lines))
    assert result.exit_code == 0
    for expected in [
        "buy(instrument=TSLA)",
        "The quantity is missing.",
        "runners-up: ",
        '"missing":["quantity"]',
        "get_quote(instrument...)",
        "Did you mean ':help'?",
        "\\x1b[2J",
    ]:
        assert expected in result.stdout
    assert "AAPL" not in result.stdout
    assert "limit is 1,000" in result.stderr


@pytest.mark.parametrize(
    ("typed", "completed"),
    [("buy 5 Tes", "buy 5 tesla"), ("chart bank of am", "chart bank of america"), (":q", ":quit")],
)
def test_completion(trading_model, typed, completed):
    completer = NameCompleter(trading_model.schema, {":quit": "leave"})
    first = next(completer.get_completions(Document(typed), CompleteEvent()))
    assert (typed[: first.start_position] + first.text).lower() == completed


def test_slots_are_coloured_and_the_text_is_kept(trading_model):
    line = " buy 5 tesla and then show my positions "
    pieces = SlotLexer(trading_model).lex_document(Document(line))(0)
    assert "".join(text for _, text in pieces) == line
    assert [text for style, text in pieces if style] == ["5", "tesla"]


def test_history_is_kept_privately(trading_model, tmp_path):
    history = tmp_path / "new" / "history"
    with create_pipe_input() as keys, create_app_session(keys, DummyOutput()):
        keys.send_text("dropped\x03buy tesla\r\x04")
        assert list(typed_lines(trading_model, {}, history)) == ["buy tesla"]
    assert "+buy tesla" in history.read_text()
    assert history.stat().st_mode & 0o077 == 0
