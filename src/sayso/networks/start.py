"""The weights that a language's default network starts from, which `pretraining/` builds.

They are an encoder's layers and a first stage, both already taught on other domains' commands.
The embeddings are too large to ship, and stay as they are on the hub.
"""

from collections.abc import Mapping
from hashlib import sha256
from pathlib import Path
from typing import Any, NamedTuple

import safetensors.torch
import torch
from huggingface_hub import hf_hub_download
from torch import Tensor

from sayso.networks.adapters import int8_rows
from sayso.networks.encoder import Weights
from sayso.networks.pretrained import REVISIONS, Pretrained, fetched

_OURS = "network."


class Start(NamedTuple):
    pretrained: Pretrained
    others: dict[str, Tensor]  # the network's weights outside its encoder, by their names there


def packed(weights: Weights, others: Mapping[str, Tensor]) -> bytes:
    linears = [(*int8_rows(weight), bias) for weight, bias in weights.linears]
    tensors = {
        **{f"linear.{at}.{k}": t for at, each in enumerate(linears) for k, t in enumerate(each)},
        **{_OURS + name: tensor.half() for name, tensor in others.items()},
        "places": weights.places.half(),
        "norms": torch.stack([torch.stack(norm) for norm in weights.norms]),
        "heads": torch.tensor(weights.heads),
        "epsilon": torch.tensor(weights.epsilon, dtype=torch.float64),
    }
    return safetensors.torch.save({key: each.contiguous() for key, each in tensors.items()})


def load_start(content: bytes, encoder: str) -> Start:
    """`encoder` names the one on the hub that the weights were made from."""
    words, tokenizer = fetched(encoder, _words_and_tokenizer)
    tensors = safetensors.torch.load(content)
    norms = [(weight, bias) for weight, bias in tensors["norms"]]
    linears = [
        (tensors[f"linear.{at}.0"] * tensors[f"linear.{at}.1"], tensors[f"linear.{at}.2"])
        for at in range(3 * (len(norms) - 1))
    ]
    sizes = int(tensors["heads"]), float(tensors["epsilon"])
    weights = Weights(words, tensors["places"].float(), linears, norms, *sizes)
    version = f"{encoder}@{REVISIONS[encoder]}+start.{sha256(content).hexdigest()[:8]}"
    others = {key.removeprefix(_OURS): t for key, t in tensors.items() if key.startswith(_OURS)}
    return Start(Pretrained(weights, tokenizer, version), others)


def _words_and_tokenizer(name: str, **source: Any) -> tuple[Tensor, bytes]:
    weights, tokenizer = (
        hf_hub_download(name, file, **source) for file in ("model.safetensors", "tokenizer.json")
    )
    with safetensors.safe_open(weights, "pt") as file:
        return file.get_tensor("embeddings.word_embeddings.weight"), Path(tokenizer).read_bytes()
