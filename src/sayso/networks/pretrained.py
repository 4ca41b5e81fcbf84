"""Fetching a pretrained encoder, and making sure that it is whole."""

from pathlib import Path
from typing import Any, NamedTuple

import torch
from torch.nn import functional

from sayso.errors import SaysoError
from sayso.networks.encoder import Encoder, Int8Embedding
from sayso.networks.vocabulary import latin_only

MULTILINGUAL_ENCODER = "sentence-transformers/paraphrase-multilingual-MiniLM-L12-v2"
# A seed gives the same model, whatever the defaults' publishers change.
_REVISIONS = {
    "sentence-transformers/all-MiniLM-L6-v2": "1110a243fdf4706b3f48f1d95db1a4f5529b4d41",
    "sentence-transformers/all-mpnet-base-v2": "e8c3b32edf5434bc2275fc9bab85f82640a19130",
    MULTILINGUAL_ENCODER: "e8f8c211226b894fcb81acc59f3b34ba3efd5f42",
}


class Pretrained(NamedTuple):
    encoder: Encoder
    tokenizer: bytes  # its tokenizer.json
    version: str  # its name and commit on the hub, or its folder's name


def load_encoder(name: str, is_latin: bool = False) -> Pretrained:
    """From the Hugging Face hub or a folder. `is_latin` drops other scripts' letters."""
    try:
        model, tokenizer = _fetch(name, offline=True)  # without a connection, asking takes minutes
    except SaysoError:
        model, tokenizer = _fetch(name, offline=False)
    try:
        encoder = Encoder(model).eval()
        probe = torch.tensor(tokenizer("is this the same encoder")["input_ids"])
        with torch.no_grad():
            expected = model(probe[None]).last_hidden_state[0]
            found = encoder(encoder.words(probe), 0.0)
            is_same = bool(functional.cosine_similarity(found, expected).min() > 0.99)
    except (AttributeError, IndexError, RuntimeError, TypeError, ValueError):
        is_same = False
    if not is_same:
        raise SaysoError(
            f"'{name}' is a {model.config.model_type} model. Pass --encoder with a BERT, "
            "DistilBERT, RoBERTa, XLM-RoBERTa or MPNet model."
        )
    described = tokenizer.backend_tokenizer.to_str().encode()
    if is_latin:
        described, kept = latin_only(described)
        encoder.words = Int8Embedding(model.embeddings.word_embeddings.weight.detach()[kept])
    commit = _REVISIONS.get(name) or getattr(model.config, "_commit_hash", None)
    return Pretrained(encoder, described, f"{name}@{commit}" if commit else Path(name).name)


def _fetch(name: str, offline: bool) -> tuple[Any, Any]:
    """The model and its tokenizer. Where files are missing, transformers makes up their content."""
    import transformers  # late: it takes seconds

    transformers.logging.set_verbosity_error()
    transformers.logging.disable_progress_bar()
    source: dict[str, Any] = {
        "revision": _REVISIONS.get(name, "main"),
        "local_files_only": offline,
        "trust_remote_code": False,
    }
    try:
        model, report = transformers.AutoModel.from_pretrained(
            name, output_loading_info=True, **source
        )
        tokenizer = transformers.AutoTokenizer.from_pretrained(name, **source)
    except Exception as error:  # the hub's client, its transport and transformers each have theirs
        cause = str(error).strip().partition("\n")[0][:200]
        raise SaysoError(
            f"cannot load the encoder '{name}': {cause}\n"
            "Check the name and the connection, or pass --encoder with a folder that holds it."
        ) from error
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
