"""The architectures, one family a file. Each is a choice of `--arch`."""

from importlib import import_module

from sayso.domain.domain import Domain
from sayso.errors import SaysoError, suggest
from sayso.networks.base import Network, Options

ARCHITECTURES = {
    "transformer": "transformer.TransformerNetwork",
    "compact": "compact.CompactNetwork",
    "word-lstm": "question_lstm.WordLstm",
    "hierarchical-lstm": "question_lstm.HierarchicalLstm",
    "char-lstm": "char_lstm.CharLstm",
    "char-tagger": "char_lstm.CharTagger",
    "char-mtl": "char_lstm.CharMtl",
    "seq2seq": "seq2seq.Seq2Seq",
    "seq2seq-mtl": "seq2seq.Seq2SeqMtl",
}


def network_class(options: Options) -> type[Network]:
    if options.arch not in ARCHITECTURES:
        remedy = suggest(options.arch, ARCHITECTURES)
        raise SaysoError(f"there is no architecture '{options.arch}'. {remedy}")
    module, name = ARCHITECTURES[options.arch].split(".")
    chosen: type[Network] = getattr(import_module(f"{__name__}.{module}"), name)
    for option, value in vars(options).items():
        if value is not None and option not in {"arch", "seed", *chosen.options}:
            raise SaysoError(f"--{option} does not apply to --arch {options.arch}. Leave it out.")
    return chosen


def build_network(domain: Domain, options: Options) -> Network:
    return network_class(options)(domain, options)
