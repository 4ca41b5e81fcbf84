"""Fetching a pretrained encoder, and making sure that it is whole."""

from collections.abc import Callable
from contextlib import suppress
from pathlib import Path
from typing import Any, NamedTuple

import torch
from torch import Tensor, nn
from torch.nn import functional

from sayso.errors import SaysoError
from sayso.networks.encoder import Encoder, Weights

MULTILINGUAL_ENCODER = "sentence-transformers/paraphrase-multilingual-MiniLM-L12-v2"
# A seed gives the same model, whatever the defaults' publishers change.
REVISIONS = {
    "sentence-transformers/all-MiniLM-L6-v2": "1110a243fdf4706b3f48f1d95db1a4f5529b4d41",
    "sentence-transformers/all-mpnet-base-v2": "e8c3b32edf5434bc2275fc9bab85f82640a19130",
    MULTILINGUAL_ENCODER: "e8f8c211226b894fcb81acc59f3b34ba3efd5f42",
}
_POSITIONS = 256


class Pretrained(NamedTuple):
    weights: Weights
    tokenizer: bytes  # its tokenizer.json
    version: str  # its name and commit on the hub, or its folder's name


def load_encoder(name: str) -> Pretrained:
    """From the Hugging Face hub or a folder."""
    model, tokenizer = fetched(name, transformers_model)
    try:
        weights = weights_of(model)
        encoder = Encoder(weights).eval()
        probe = torch.tensor(tokenizer("is this the same encoder")["input_ids"])
        with torch.no_grad():
            expected = model(probe[None]).last_hidden_state[0]
            found = encoder(encoder.words(probe))
            is_same = bool(functional.cosine_similarity(found, expected).min() > 0.99)
    except AttributeError, IndexError, RuntimeError, TypeError, ValueError:
        is_same = False
    if not is_same:
        raise SaysoError(
            f"'{name}' is a {model.config.model_type} model. Pass --encoder with a BERT, "
            "DistilBERT, RoBERTa, XLM-RoBERTa or MPNet model."
        )
    described = tokenizer.backend_tokenizer.to_str().encode()
    commit = REVISIONS.get(name) or getattr(model.config, "_commit_hash", None)
    return Pretrained(weights, described, f"{name}@{commit}" if commit else Path(name).name)


def weights_of(model: Any) -> Weights:
    """Of a model of the transformers library."""
    embeddings = model.embeddings
    positions = embeddings.position_embeddings
    places = positions.weight[0 if positions.padding_idx is None else positions.padding_idx + 1 :]
    if hasattr(embeddings, "token_type_embeddings"):
        places = places + embeddings.token_type_embeddings.weight[0]
    places = places.detach()[:_POSITIONS]
    modules = [module for name, module in model.named_modules() if "pooler" not in name]
    linears, norms = (
        [(each.weight.detach(), each.bias.detach()) for each in modules if isinstance(each, kind)]
        for kind in (nn.Linear, nn.LayerNorm)
    )
    words, heads = embeddings.word_embeddings.weight.detach(), model.config.num_attention_heads
    distances = _distance_bias(model, len(places))
    return Weights(words, places, linears, norms, heads, embeddings.LayerNorm.eps, distances)


def _distance_bias(model: Any, length: int) -> Tensor | None:
    stack = getattr(model, "encoder", None)
    if stack is None or not hasattr(stack, "compute_position_bias"):
        return None
    square = stack.compute_position_bias(torch.zeros(1, length, 1))[0].detach()
    return torch.cat([square[:, 1:, 0].flip(1), square[:, 0]], 1).T.contiguous()


def fetched[T](name: str, fetch: Callable[..., T]) -> T:
    """What `fetch` makes of the hub's files, from this machine's cache if they are there."""
    revision = REVISIONS.get(name, "main")
    with suppress(Exception):  # without a connection, asking the hub takes minutes
        return fetch(name, revision=revision, local_files_only=True)
    try:
        return fetch(name, revision=revision)
    except SaysoError:
        raise
    except Exception as error:  # the hub's client, its transport and transformers each have theirs
        cause = str(error).strip().partition("\n")[0][:200]
        raise SaysoError(
            f"cannot load the encoder '{name}': {cause}\n"
            "Check the name and the connection, or pass --encoder with a folder that holds it."
        ) from error


def transformers_model(name: str, **source: Any) -> tuple[Any, Any]:
    """The model and its tokenizer. Where files are missing, transformers makes up their content."""
    import transformers  # late: it takes seconds

    transformers.logging.set_verbosity_error()
    transformers.logging.disable_progress_bar()
    source["trust_remote_code"] = False
    model, report = transformers.AutoModel.from_pretrained(name, output_loading_info=True, **source)
    tokenizer = transformers.AutoTokenizer.from_pretrained(name, **source)
    if missing := sorted(key for key in report["missing_keys"] if "pooler" not in key):
        raise SaysoError(
            f"the encoder '{name}' has no weights named {missing[0]} ({len(missing)} in all). "
            "Save it again with transformers' save_pretrained."
        )
    rows = model.get_input_embeddings().num_embeddings
    if not rows / 2 < len(tokenizer) <= rows:
        raise SaysoError(
            f"the encoder '{name}' has {rows:,} subwords, and its tokenizer {len(tokenizer):,}. "
            "Put its own tokenizer files, such as tokenizer.json, in its folder."
        )
    return model.float(), tokenizer
