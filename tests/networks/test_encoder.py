import shutil

import numpy as np
import pytest
import torch
import transformers
from tokenizers import Tokenizer

import sayso
from sayso.languages import load_language
from sayso.networks.batches import Layout
from sayso.networks.encoder import Encoder
from sayso.networks.pretrained import load_encoder, weights_of
from sayso.networks.vocabulary import is_latin, latin_only
from sayso.runtime.session import open_session
from sayso.sources import read_domain
from sayso.training.export import export_graph

SIZES = {"vocab_size": 50, "hidden_size": 32, "num_hidden_layers": 2, "num_attention_heads": 2}


class OneText(torch.nn.Module):
    def __init__(self, encoder):
        super().__init__()
        self.encoder = encoder

    def forward(self, subwords):
        return self.encoder(self.encoder.words(subwords))


@pytest.mark.parametrize("family", ["bert", "distilbert", "roberta", "xlm-roberta", "mpnet"])
def test_our_layers_match_transformers_alone_batched_and_exported(family):
    torch.manual_seed(0)
    config = transformers.AutoConfig.for_model(family, initializer_range=0.2, **SIZES)
    pretrained = transformers.AutoModel.from_config(config).eval()
    encoder = Encoder(weights_of(pretrained)).eval()
    texts = [torch.randint(5, 50, (length,)) for length in (3, 9, 5)]
    graph = export_graph(OneText(encoder), {"subwords": texts[0].numpy()}, {"subwords": 0}, ())
    with torch.no_grad():
        expected = torch.cat([pretrained(text[None]).last_hidden_state[0] for text in texts])
        alone = torch.cat([encoder(encoder.words(text)) for text in texts])
        layout = Layout.of(torch.tensor([3, 9, 5]))
        batched = encoder(encoder.words(torch.cat(texts)), None, layout)
    exported = np.vstack([open_session(graph)({"subwords": text.numpy()})[0] for text in texts])
    np.testing.assert_allclose(alone, expected, atol=0.1)  # the word table is int8
    np.testing.assert_allclose(batched, alone, atol=1e-4)
    np.testing.assert_allclose(exported, alone, atol=1e-3)


def test_a_trimmed_vocabulary_gives_latin_text_the_same_vectors():
    pretrained = load_encoder(load_language("en").table("training")["encoder"])
    (whole, all_pieces), (trimmed, latin_pieces) = (
        (Encoder(each.weights), each.tokenizer) for each in (pretrained, latin_only(pretrained))
    )

    def vectors(encoder, tokenizer):
        encoded = Tokenizer.from_buffer(tokenizer).encode("Zoë's café → €5, ½ off; unaffordably")
        return encoder.words(torch.tensor(encoded.ids))

    assert len(trimmed.words.rows) < len(whole.words.rows) - 2000
    assert torch.equal(vectors(whole, all_pieces), vectors(trimmed, latin_pieces))


@pytest.mark.parametrize(("text", "trims"), [("café for Zoë", True), ("включи свет", False)])
def test_a_domain_in_another_script_keeps_the_whole_vocabulary(tmp_path, text, trims):
    source = tmp_path / "domain.yaml"
    source.write_text(f"intents: {{a: {{examples: [{text}]}}, b: {{examples: [hi]}}}}", "utf-8")
    assert is_latin(read_domain(source)) == trims


def test_an_encoder_that_cannot_be_had_names_the_option(tmp_path):
    with pytest.raises(sayso.SaysoError, match="--encoder"):
        load_encoder(str(tmp_path))


def test_an_encoder_without_its_tokenizer_is_refused(tiny_encoder, tmp_path):
    shutil.copytree(
        tiny_encoder, tmp_path / "bare", ignore=shutil.ignore_patterns("tok*", "vocab*")
    )
    with pytest.raises(sayso.SaysoError, match="tokenizer"):
        load_encoder(str(tmp_path / "bare"))


def test_an_encoder_whose_weights_have_other_names_is_refused(tiny_encoder, tmp_path):
    from safetensors.torch import load_file, save_file

    path = shutil.copytree(tiny_encoder, tmp_path / "renamed") / "model.safetensors"
    weights = load_file(tiny_encoder / path.name)
    save_file({name.replace("layer.1", "block.1"): each for name, each in weights.items()}, path)
    with pytest.raises(sayso.SaysoError, match=r"no weights named encoder\.layer\.1"):
        load_encoder(str(path.parent))


def test_the_default_encoder_is_pinned_and_once_cached_needs_no_connection(monkeypatch):
    name = load_language("en").table("training")["encoder"]
    assert len(load_encoder(name).version.removeprefix(f"{name}@")) == 40
    monkeypatch.setattr("socket.getaddrinfo", lambda *_, **__: pytest.fail("it asked the hub"))
    monkeypatch.setattr("socket.socket.send", lambda *_: pytest.fail("it asked the hub"))
    monkeypatch.setattr("ssl.SSLSocket.send", lambda *_: pytest.fail("it asked the hub"))
    assert load_encoder(name).weights.words.shape[1] == 384
