"""What the training loop asks of every architecture."""

from abc import ABC, abstractmethod
from collections.abc import Callable, Mapping, Sequence
from dataclasses import dataclass
from pathlib import Path
from typing import Any, ClassVar, NamedTuple

import torch
from torch import Tensor, nn

from sayso.augment.stream import Recipe
from sayso.domain.domain import Domain
from sayso.runtime.encodings.base import Encoding, Scores
from sayso.runtime.preprocessor import Document
from sayso.runtime.session import Array, Run
from sayso.text.examples import Example

IGNORED = -100  # the target that PyTorch's losses skip


@dataclass(frozen=True)
class Options:
    """The user's choices. None leaves a choice to the architecture."""

    arch: str = "transformer"
    seed: int = 0
    encoder: str | None = None
    vectors: Path | None = None
    hidden: int | None = None
    epochs: int | None = None
    sharing: str | None = None


class Instance(NamedTuple):
    """An example as a network learns from it."""

    example: Example
    document: Document
    intent: int  # its place in the schema; IGNORED for a sentence of no class
    tags: list[int]  # one a word, numbered as in runtime/decoding.py


class Plan(NamedTuple):
    """How long and on what a network trains."""

    examples: int
    batch_size: int
    recipe: Recipe = Recipe()
    pool: int = 1  # this many batches are drawn at once and cut by length, to save padding


class Stage(NamedTuple):
    """One half of a network whose second half runs only where the first is not sure.

    The first half takes the network's inputs. It gives whether it is sure, whatever else the second
    half needs, and last its own answer. The second half gives a better answer.
    """

    forward: Callable[..., Sequence[Tensor]]
    names: Sequence[str]  # of the first half's outputs; of the second half's inputs
    int8_ops: Sequence[str]


class Network(nn.Module, ABC):
    """`forward` takes `encoding.inputs` for one text and is the graph that gets exported.

    Its outputs are what `encoding.scores` expects.
    """

    options: ClassVar[frozenset[str]] = frozenset()  # which fields of Options it heeds
    encoding: Encoding
    varying_axes: Mapping[str, int]  # input name -> the axis that grows with the text
    int8_ops: Sequence[str] = ("MatMul", "Attention", "LSTM")  # run on int8 weights once exported

    @abstractmethod
    def __init__(self, domain: Domain, options: Options) -> None:
        super().__init__()

    @abstractmethod
    def plan(self, lines: int) -> Plan:
        """The budget for a domain that has this many labelled lines and templates."""

    @abstractmethod
    def loss(self, instances: Sequence[Instance]) -> Tensor:
        """The mean loss of one batch."""

    @abstractmethod
    def parameter_groups(self) -> list[dict[str, Any]]:
        """AdamW's groups, each with its peak learning rate."""

    def prepare(
        self, commands: Sequence[Instance], neutral: Sequence[Instance]
    ) -> Sequence[Instance]:
        """See some of the domain's commands before training.

        Returns the sentences of no class to train on: those that are not, by chance, commands here.
        """
        return neutral

    def stages(self) -> tuple[Stage, Stage] | None:
        """`forward` in two halves, if it branches: tracing follows only one way."""
        return None

    @property
    def teacher(self) -> "Network | None":
        """A network to train first, if this one learns from it."""
        return None

    def inherit(self) -> None:
        """Take what it can from the teacher, which has yet to see the held-out lines."""

    def follow(self, teacher: Run) -> None:
        """Receive the trained and exported teacher."""

    @property
    def device(self) -> torch.device:
        return next(self.parameters()).device

    def score(self, instances: Sequence[Instance]) -> list[Scores]:
        """The scores that each instance's text would get at parse time."""
        documents, encoding = (instance.document for instance in instances), self.encoding
        return [encoding.scores(self.run(encoding.inputs(each)), each) for each in documents]

    def run(self, inputs: Mapping[str, Array]) -> list[Array]:
        """`forward` as the exported graph is called."""
        tensors = [torch.as_tensor(array, device=self.device) for array in inputs.values()]
        with torch.no_grad():
            return [output.cpu().numpy() for output in self(*tensors)]
