import io
import json
import resource
import signal
import subprocess
import sys
from collections import Counter

import pytest
from click.testing import CliRunner
from hypothesis import given
from hypothesis import strategies as st
from prompt_toolkit.application import create_app_session
from prompt_toolkit.data_structures import Size
from prompt_toolkit.input import create_pipe_input
from prompt_toolkit.output.vt100 import Vt100_Output

from sayso.cli import main
from sayso.cli.display import annotated
from sayso.cli.review_screen import run_screen
from sayso.errors import Location, SaysoError
from sayso.evaluation.logs import LoggedText, text_key
from sayso.evaluation.picking import by_usefulness, candidates_of, unknown_texts
from sayso.evaluation.review_session import ReviewSession
from sayso.evaluation.reviewed import Reviewed
from sayso.sources import read_domain, read_examples
from sayso.text.examples import Example

DOMAIN = """
types:
  fruit: {values: {APPLE: [apples], CHERRY: [cherries]}}
intents:
  order:
    slots: {count: number, fruit: fruit}
    required: [count, fruit]
    risky: true
    templates: ["send {count} {fruit}"]
  find:
    slots: {place: text}
    templates: ["where is {place}"]
    examples: ["take me to [town](place)"]
"""
SCRIPT = """
order | i fancy [3](count) [apples](fruit) | 0.99
order | send [3](count) [apples](fruit) if they are ripe
order | send [3](count) [cheries](fruit)
order | send [3](count) [pears](fruit)
find | directions to the [old](place) mill | 0.6
find | directions to the [old](place) barn | 0.6
find | locate [home](place) quickly | 0.62
find | locate [work](place) quickly | 0.62
find | show [paris](place) | 0.9
find | seek [rome](place) | 0.9
"""


@pytest.fixture(scope="module")
def model(scripted_model):
    return scripted_model(DOMAIN, SCRIPT)


def candidates(model, *texts, **outcomes):
    logged = [LoggedText(text, Location("log"), Counter([None])) for text in texts]
    logged[-1].outcomes.update(outcomes)
    return list(candidates_of(model, unknown_texts(model, logged)))


def order(found, reviewed=()):
    return [each.parse.text for each in by_usefulness(found, set(map(text_key, reviewed)))]


def session_for(model, folder, *texts):
    return ReviewSession(model, candidates(model, *texts), Reviewed(folder / "reviewed.jsonl"))


def saved(folder):
    path = folder / "reviewed.jsonl"
    lines = read_examples(path) if path.exists() else []
    return [(line.intent, annotated(line.text, line.slots)) for line in lines]


def press(session, keys):
    for key in keys.split():
        session.press({"space": " "}.get(key, key))


def test_picks_are_unsure_and_varied_and_a_resumed_review_goes_on_in_order(model):
    texts = ["show paris", "locate home quickly", "locate work quickly"]
    found = candidates(model, *texts, *(f"directions to the old {x}" for x in ("mill", "barn")))
    picked = order(found)
    assert {text.split()[0] for text in picked[:2]} == {"directions", "locate"}
    assert picked[-1] == "show paris"
    assert order(found, picked[:1]) == picked[1:]


def test_of_a_long_log_the_neediest_third_comes_first_and_every_line_in_the_end(model):
    [one] = candidates(model, "show paris")
    needs = [at / 1200 for at in range(1200)]
    found = [one._replace(need=x, features=("usual" if x < 0.6 else f"rare {x}",)) for x in needs]
    picked = [each.need for each in by_usefulness(found)]
    assert sorted(picked[:400]) == needs[800:]
    assert sorted(picked) == needs


@pytest.mark.parametrize(
    ("outcomes", "first"), [({}, "show"), ({"ran": 5}, "seek"), ({"declined": 1}, "seek")]
)
def test_often_typed_and_disputed_lines_come_sooner(model, outcomes, first):
    assert order(candidates(model, "show paris", "seek rome", **outcomes))[0].startswith(first)


def test_risky_wording_is_offered_however_sure_and_though_users_said_yes(model):
    found = candidates(model, "show paris", "i fancy 3 apples", confirmed=9)
    assert order(found)[0] == "i fancy 3 apples"


def test_nothing_is_offered_twice_or_that_the_domain_has(model):
    own = ["Take me to town.", "please send 8 cherries", "?!"]
    found = candidates(model, *own, "show paris", "Show  Paris!", "send 3 cheries")
    assert {each.parse.text: each.logged.count for each in found} == {
        "show paris": 2,
        "send 3 cheries": 1,
    }


@pytest.mark.parametrize(
    ("keys", "intent", "labels"),
    [
        ("enter", "find", "directions to the [old](place) mill"),
        ("c e 1 enter", "find", "directions to [the old mill](place)"),
        ("e c p l enter enter", "find", "directions to [the old mill](place)"),
        ("d 0 enter", "find", "directions to the old mill"),
        ("a escape enter", "find", "directions to the [old](place) mill"),
        ("-", None, "directions to the old mill"),
        ("tab o r 1 !", "order", "directions to the old mill"),
    ],
)
def test_a_line_is_accepted_or_mended(model, tmp_path, keys, intent, labels):
    press(session_for(model, tmp_path, "directions to the old mill"), keys)
    assert saved(tmp_path) == [(intent, labels)]


@pytest.mark.parametrize(
    ("text", "keys"),
    [
        ("send 3 apples if they are ripe", ""),
        ("send 3 pears", ""),
        ("send 3 cheries", ""),
        ("show paris", "a 1"),
        ("show paris", "b 2"),
    ],
)
def test_enter_alone_accepts_nothing_harmful(model, tmp_path, text, keys):
    session = session_for(model, tmp_path, text)
    press(session, f"{keys} enter")
    assert saved(tmp_path) == []
    press(session, "!")
    assert len(saved(tmp_path)) == 1


def test_approved_wording_runs_and_a_name_joins_its_value(model, scripted_model, tmp_path):
    session = session_for(model, tmp_path, "i fancy 3 apples", "send 3 cheries", "send 3 pears")
    press(session, "enter  c 2 1 enter  c 2 a p p 1 enter")
    domain = f"{DOMAIN}data: [{tmp_path / 'reviewed.jsonl'}]"
    (tmp_path / "domain.yaml").write_text(domain)
    values = read_domain(tmp_path / "domain.yaml").schema.types["fruit"].values
    assert values == {"APPLE": ("apples", "pears"), "CHERRY": ("cherries", "cheries")}
    assert model.parse("i fancy 3 apples").decision == "confirm"
    assert scripted_model(domain).parse("i fancy 7 cherries").decision == "act"


def test_undo_and_skip(model, tmp_path):
    session = session_for(model, tmp_path, "show paris", "seek rome")
    press(session, "backspace enter - backspace backspace space enter")
    assert saved(tmp_path) == [("find", "seek [rome](place)")]
    assert Reviewed(tmp_path / "reviewed.jsonl").keys() == set(
        map(text_key, ["show paris", "seek rome"])
    )
    assert "paris" not in (tmp_path / "reviewed.skipped").read_text()
    Reviewed(tmp_path / "reviewed.jsonl").approve(Example("a colleague's line", None))
    press(session, "backspace")
    assert len(saved(tmp_path)) == 2


def test_a_word_beyond_the_letters_can_be_marked(model, tmp_path):
    press(session_for(model, tmp_path, "so " * 59 + "far"), "tab f 1 right right H 1 enter")
    assert saved(tmp_path) == [("find", "so " * 59 + "[far](place)")]


KEYS = [*"abcdeZ0129!-", "space", "enter", "tab", "escape", "backspace", "down", "up", "right"]


@given(st.lists(st.sampled_from(KEYS), max_size=25))
def test_any_keys_leave_a_file_that_reads(model, tmp_path_factory, keys):
    folder = tmp_path_factory.mktemp("keys")
    session = session_for(model, folder, "send 3 pears", "what\tnow, 買う?", "show paris")
    press(session, " ".join(keys))
    assert len(Reviewed(folder / "reviewed.jsonl").keys()) == session.done


def test_a_full_disk_leaves_no_half_line(tmp_path):
    path = tmp_path / "reviewed.jsonl"
    path.write_text(before := '{"text": "hi", "intent": null}')
    limits = resource.getrlimit(resource.RLIMIT_FSIZE)
    handler = signal.signal(signal.SIGXFSZ, signal.SIG_IGN)
    resource.setrlimit(resource.RLIMIT_FSIZE, (len(before) + 9, limits[1]))
    try:
        with pytest.raises(SaysoError, match="cannot add the line"):
            Reviewed(path).approve(Example("hello", None))
    finally:
        resource.setrlimit(resource.RLIMIT_FSIZE, limits)
        signal.signal(signal.SIGXFSZ, handler)
    assert path.read_text() == before
    Reviewed(path).approve(Example("hello", None))
    assert [line.text for line in read_examples(path)] == ["hi", "hello"]


def drawn(session, keys, typed_ahead=""):
    with create_pipe_input() as pipe:

        class Terminal(io.StringIO):
            def write(self, text):
                if "accept" in text and "accept" not in self.getvalue():
                    pipe.send_text(keys)
                return super().write(text)

        pipe.send_text(typed_ahead)
        output = Vt100_Output(terminal := Terminal(), lambda: Size(24, 80), enable_cpr=False)
        with create_app_session(pipe, output):
            run_screen(session)
    return terminal.getvalue()


def test_the_screen_warns_of_risk_and_takes_no_stray_keys(model, tmp_path):
    session = session_for(model, tmp_path, "i fancy 3 apples", "show paris")
    screen = drawn(session, "\x1b[200~\r\r\x1b[201~\r\x03", typed_ahead="\r\r")
    assert "this wording can run without a question" in screen
    assert saved(tmp_path) == [("order", "i fancy [3](count) [apples](fruit)")]


def test_logged_text_stays_text(model, tmp_path):
    screen = drawn(session_for(model, tmp_path, "hi \x1b]0;x\x07 \x9b2J \u202eyo <b>"), "\x03")
    assert "<b>" in screen
    assert not any(mark in screen for mark in ("\x1b]", "\x07", "\x9b", "\u202e", "Risky"))


def test_json_prints_parses_without_pytorch_and_writes_nothing(trading_model_path, tmp_path):
    texts = ["grab me some tesla", "lovely weather", "chart thing please"]
    (tmp_path / "log.txt").write_text("\n".join([*texts, "in the test", "was reviewed"]))
    (tmp_path / "test.csv").write_text("text,intent\nIn the test,buy")
    Reviewed(tmp_path / "reviewed.jsonl").approve(Example("was reviewed", None))
    code = "import sys; sys.modules['torch'] = None; from sayso.cli import main; main()"
    arguments = ["review", trading_model_path, "log.txt", "--known", "test.csv", "--json"]
    lines = subprocess.check_output([sys.executable, "-c", code, *arguments], cwd=tmp_path)
    parses = [json.loads(line) for line in lines.splitlines()]
    assert sorted(parse["text"] for parse in parses) == sorted(texts)
    alone = CliRunner().invoke(
        main, ["parse", str(trading_model_path), parses[0]["text"], "--json"]
    )
    assert parses[0] == json.loads(alone.stdout)
    assert len(list(tmp_path.iterdir())) == 3


@pytest.mark.parametrize(
    ("options", "cause"), [([], "needs a terminal"), (["-o", "a.csv"], "Name a .jsonl file")]
)
def test_a_review_that_cannot_work_is_refused(options, cause):
    result = CliRunner().invoke(main, ["review", "a.sayso", "log.txt", *options])
    assert (result.exit_code, cause in result.stderr) == (2, True)
