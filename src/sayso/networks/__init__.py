"""The architectures, one family a file. Each is a choice of `--arch`."""

from importlib import import_module

from sayso.domain.domain import Domain
from sayso.errors import SaysoError, suggest
from sayso.networks.base import Network
from sayso.networks.config import TrainConfig

ARCHITECTURES = {
    "transformer": "transformer.TransformerNetwork",
    "compact": "compact.CompactNetwork",
    "word-lstm": "papers.question_lstm.WordLstm",
    "hierarchical-lstm": "papers.question_lstm.HierarchicalLstm",
    "char-lstm": "papers.char_lstm.CharLstm",
    "char-tagger": "papers.char_lstm.CharTagger",
    "char-mtl": "papers.char_lstm.CharMtl",
    "seq2seq": "papers.seq2seq.Seq2Seq",
    "seq2seq-mtl": "papers.seq2seq.Seq2SeqMtl",
}


def network_class(arch: str) -> type[Network]:
    if arch not in ARCHITECTURES:
        raise SaysoError(f"there is no architecture '{arch}'. {suggest(arch, ARCHITECTURES)}")
    module, _, name = ARCHITECTURES[arch].rpartition(".")
    chosen: type[Network] = getattr(import_module(f"{__name__}.{module}"), name)
    return chosen


def build_network(domain: Domain, config: TrainConfig) -> Network:
    return network_class(config.arch)(domain, config)
