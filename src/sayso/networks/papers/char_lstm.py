"""Velay and Daniel's direct networks: an LSTM over letters, read by one linear layer a task."""

from torch import Tensor, nn

from sayso.networks.papers.letters import Encoded, LetterNetwork


class DirectIntent(nn.Module):
    def __init__(self, width: int, classes: int) -> None:
        super().__init__()
        self.output = nn.Linear(width, classes)

    def forward(self, encoded: Encoded) -> Tensor:
        logits: Tensor = self.output(encoded.strongest(encoded.outputs))
        return logits  # [texts, classes]


class DirectTags(nn.Module):
    """Each letter is tagged from its own output, with no regard to its neighbours' tags."""

    def __init__(self, width: int, tags: int) -> None:
        super().__init__()
        self.output = nn.Linear(width, tags)

    def forward(self, encoded: Encoded, right: Tensor | None) -> Tensor:
        logits: Tensor = self.output(encoded.outputs)
        return logits  # [texts, letters, tags]


class CharLstm(LetterNetwork):
    """The paper's "Single LSTM": the intent alone."""

    intent_head, tag_head = DirectIntent, None


class CharTagger(LetterNetwork):
    """Tags alone. For a full parse, a `CharLstm` that shares nothing with it trains beside it."""

    intent_head, tag_head = DirectIntent, DirectTags


class CharMtl(LetterNetwork):
    """The paper's "MTL LSTM": both tasks, with hard sharing (Figure 1) or soft (Figure 2)."""

    options = LetterNetwork.options | {"sharing"}
    intent_head, tag_head = DirectIntent, DirectTags
    sharing = "hard"
