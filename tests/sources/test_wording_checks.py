from sayso.sources import read_domain
from sayso.sources.checks import check_domain


def test_shared_wording_and_risky_wording_without_a_verb_are_named(tmp_path):
    (tmp_path / "domain.yaml").write_text("""
intents:
  pay:
    slots: {amount: number}
    risky: true
    templates: ["[pay|send] {amount} now"]
  ship:
    slots: {boxes: number}
    templates: ["(ship|send) {boxes} [now]"]
""")
    shared, bare = map(str, check_domain(read_domain(tmp_path / "domain.yaml")))
    assert ":9: warning: 'send {number} now' is wording of both 'pay' and 'ship'" in shared
    assert ":6: warning: '{number} now' has no command word" in bare
