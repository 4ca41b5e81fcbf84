import numpy as np
import pytest
import torch
import transformers

import sayso
from sayso.networks.encoder import Encoder, Layout, load_encoder
from sayso.runtime.session import open_session
from sayso.training.export import export_graph

SIZES = {"vocab_size": 50, "hidden_size": 32, "num_hidden_layers": 2, "num_attention_heads": 2}


class OneText(torch.nn.Module):
    def __init__(self, encoder):
        super().__init__()
        self.encoder = encoder

    def forward(self, pieces):
        return self.encoder(pieces, 0.0)


@pytest.mark.parametrize("family", ["bert", "distilbert", "roberta", "xlm-roberta", "mpnet"])
def test_our_layers_match_transformers_alone_batched_and_exported(family):
    torch.manual_seed(0)
    config = transformers.AutoConfig.for_model(family, initializer_range=0.2, **SIZES)
    pretrained = transformers.AutoModel.from_config(config).eval()
    encoder = Encoder(pretrained).eval()
    texts = [torch.randint(5, 50, (length,)) for length in (3, 9, 5)]
    graph = export_graph(OneText(encoder), {"pieces": texts[0].numpy()}, {"pieces": 0}, ())
    with torch.no_grad():
        expected = torch.cat([pretrained(text[None]).last_hidden_state[0] for text in texts])
        alone = torch.cat([encoder(text, 0.0) for text in texts])
        batched = encoder(torch.cat(texts), 0.0, Layout.of(torch.tensor([3, 9, 5])))
    exported = np.vstack([open_session(graph)({"pieces": text.numpy()})[0] for text in texts])
    np.testing.assert_allclose(alone, expected, atol=0.1)  # the word table is int8
    np.testing.assert_allclose(batched, alone, atol=1e-4)
    np.testing.assert_allclose(exported, alone, atol=1e-3)


def test_an_encoder_that_cannot_be_had_names_the_option(tmp_path):
    with pytest.raises(sayso.SaysoError, match="--encoder"):
        load_encoder(str(tmp_path))
