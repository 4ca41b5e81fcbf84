"""What the training loop asks of every architecture."""

from abc import ABC, abstractmethod
from collections.abc import Callable, Mapping, Sequence
from typing import Any, ClassVar, NamedTuple

import torch
from torch import Tensor, nn

from sayso.domain.domain import Domain
from sayso.networks.config import TrainConfig
from sayso.runtime.encodings.base import Encoding, Scores
from sayso.runtime.session import Array, Run
from sayso.text.document import Document
from sayso.text.examples import Example

IGNORED = -100  # the target that PyTorch's losses skip


class Instance(NamedTuple):
    """An example as a network learns from it."""

    example: Example
    document: Document
    intent: int  # its place in the schema; IGNORED for a sentence of no class
    tags: list[int]  # one a word, numbered as in runtime/decoding.py


class Stage(NamedTuple):
    """One half of a network whose second half runs only where the first is not sure.

    The first half takes the network's inputs. It gives whether it is sure, whatever else the second
    half needs, and last its own answer. The second half gives a better answer.
    """

    forward: Callable[..., Sequence[Tensor]]
    names: Sequence[str]  # of the first half's outputs; of the second half's inputs
    int8_ops: Sequence[str]


class Learner(nn.Module, ABC):
    """What the trainer needs: of a `Network`, or of the responder's generator."""

    @abstractmethod
    def loss(self, instances: Sequence[Any]) -> Tensor:
        """The mean loss of one batch."""

    @abstractmethod
    def parameter_groups(self) -> list[dict[str, Any]]:
        """AdamW's groups, each with its peak learning rate."""

    def losses(self, instances: Sequence[Any]) -> Sequence[Callable[[], Tensor]]:
        """The loss in parts that share no weights and may run at once.

        Each but the first is learnt a step late, so that its two passes can run side by side.
        """
        return [lambda: self.loss(instances)]


class Network(Learner):
    """`forward` takes `encoding.inputs` for one text and is the graph that gets exported.

    Its outputs are what `encoding.scores` expects.
    """

    options: ClassVar[frozenset[str]] = frozenset()  # which of the user's options it heeds
    encoding: Encoding
    encoder_version: str | None = None  # of what it starts from, if that is a pretrained encoder
    varying_axes: Mapping[str, int]  # input name -> the axis that grows with the text
    int8_ops: Sequence[str] = ("MatMul", "Attention", "LSTM")  # run on int8 weights once exported

    @abstractmethod
    def __init__(self, domain: Domain, config: TrainConfig) -> None:
        super().__init__()
        self.config = config

    def prepare(
        self, commands: Sequence[Instance], neutral: Sequence[Instance]
    ) -> Sequence[Instance]:
        """See some of the domain's commands before training.

        Returns the sentences of no class to train on: those that are not, by chance, commands here.
        """
        return neutral

    def near_words(self, words: Sequence[str]) -> dict[str, list[str]]:
        """Words of a like meaning, for those of `words` that it knew before any training."""
        return {}

    def stages(self) -> tuple[Stage, Stage] | None:
        """`forward` in two halves, if it branches: tracing follows only one way."""
        return None

    @property
    def teacher(self) -> Network | None:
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
