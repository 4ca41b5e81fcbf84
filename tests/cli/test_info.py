import json
from importlib.metadata import version
from pathlib import Path

from click.testing import CliRunner

import sayso
from sayso.cli import main


def test_info_tells_how_a_model_was_made(tiny_domain, tiny_encoder, tmp_path):
    path = tmp_path / "tiny.sayso"
    sayso.train(tiny_domain, encoder=tiny_encoder, epochs=2, seed=7).save(path)
    shown = CliRunner().invoke(main, ["info", str(path)]).stdout
    assert "order: (count: number, fruit: fruit) risky" in shown
    assert str(tiny_encoder.parent) not in shown
    facts = json.loads(CliRunner().invoke(main, ["info", str(path), "--json"]).stdout)
    assert (facts["sayso"], facts["encoder"]) == (version("sayso"), tiny_encoder.name)
    assert (facts["config"]["seed"], facts["bytes"]) == (7, path.stat().st_size)
    assert facts["thresholds"].keys() == {"act", "risky", "reject"}


def test_info_opens_format_1():
    path = Path(__file__).parent.parent / "formats/1/pieces.sayso"
    assert "format 1" in CliRunner().invoke(main, ["info", str(path)]).stdout
