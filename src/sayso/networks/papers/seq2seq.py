"""Velay and Daniel's sequence-to-sequence networks: a decoder writes the letters' tags."""

import torch
from torch import Tensor, nn
from torch.nn import functional

from sayso.networks.papers.char_lstm import DirectIntent
from sayso.networks.papers.letters import Encoded, LetterNetwork
from sayso.runtime.encodings.letters import END


class FollowingLstm(nn.Module):
    """An LSTM that starts from the encoder's state. It has a quarter of the units, or 64."""

    def __init__(self, inputs: int, width: int) -> None:
        super().__init__()
        self.units = min(width, max(width // 4, 64))
        self.bridge = nn.Linear(width, 2 * self.units)
        self.lstm = nn.LSTM(inputs, self.units, batch_first=True)

    def start(self, encoded: Encoded) -> tuple[Tensor, Tensor]:
        """The hidden state and the cell, [1, texts, units] each."""
        hidden, cell = self.bridge(encoded.state)[None].split(self.units, -1)
        return hidden.tanh(), cell.contiguous()

    def forward(self, inputs: Tensor, encoded: Encoded) -> Tensor:
        outputs: Tensor = self.lstm(inputs, self.start(encoded))[0]
        return outputs  # [texts, steps, units]


class IntentLstm(nn.Module):
    """Reads the encoder's outputs, starting from its state."""

    def __init__(self, width: int, classes: int) -> None:
        super().__init__()
        self.lstm = FollowingLstm(width, width)
        self.norm = nn.LayerNorm(self.lstm.units)
        self.output = nn.Linear(self.lstm.units, classes)

    def forward(self, encoded: Encoded) -> Tensor:
        outputs = self.lstm(encoded.outputs, encoded)  # [texts, letters, units]
        logits: Tensor = self.output(self.norm(encoded.strongest(outputs)))
        return logits  # [texts, classes]


class TagDecoder(nn.Module):
    """Each step takes the last tag, attends to the letters, and gives the next tag."""

    def __init__(self, width: int, tags: int) -> None:
        super().__init__()
        self.start_tag = tags  # only ever an input
        self.writer = FollowingLstm(tags + 1, width)
        units = self.writer.units
        self.memory = nn.Linear(width, units)
        self.focus = nn.Parameter(torch.tensor(3.0))
        self.mix = nn.Linear(2 * units, units)
        self.output = nn.Linear(units, tags)

    def forward(self, encoded: Encoded, right: Tensor | None) -> Tensor:
        """[texts, steps, tags]. Without the `right` tags it runs free, on one text."""
        memory = self.memory(encoded.outputs)  # [texts, letters, units]
        weights = [self.focus, self.mix.weight, self.mix.bias, self.output.weight, self.output.bias]
        if right is None:
            return self._free_running(encoded, memory, weights)
        # Teacher forcing: all inputs are known, so the LSTM runs once, and attention after it.
        before = functional.pad(right[:, :-1], (1, 0), value=self.start_tag)
        states = self.writer(functional.one_hot(before, self.start_tag + 1).float(), encoded)
        places = torch.arange(right.shape[1], device=right.device)
        distances = (places[:, None] - places).abs()  # [steps, letters]
        return _next_tags(states, memory, distances, encoded.padding[:, None], weights)

    def _free_running(self, encoded: Encoded, memory: Tensor, weights: list[Tensor]) -> Tensor:
        from_tag, from_state, *biases = self.writer.lstm.parameters()
        gates_of_tag = from_tag.T + biases[0] + biases[1]  # [tags + 1, 4 * units]
        # A traced loop would be unrolled. A scripted one is exported as an ONNX Loop.
        decode = torch.jit.script_if_tracing(_decode)
        start = self.writer.start(encoded)
        logits: Tensor = decode(*start, gates_of_tag, from_state.T, memory, weights, END)
        return logits


def _next_tags(
    states: Tensor, memory: Tensor, distances: Tensor, padding: Tensor, weights: list[Tensor]
) -> Tensor:
    """Luong's attention, with a penalty on distance: step n starts out looking at letter n."""
    focus, mix, mix_bias, output, output_bias = weights
    fits = states @ memory.transpose(1, 2) / float(mix.shape[0]) ** 0.5  # [texts, steps, letters]
    penalty = focus * distances.float().clamp(max=8.0)  # unclamped, it breeds slow denormals
    attention = (fits - penalty + padding).softmax(-1)
    seen = torch.cat([attention @ memory, states], -1)  # [texts, steps, 2 * units]
    return (seen @ mix.t() + mix_bias).tanh() @ output.t() + output_bias  # [texts, steps, tags]


def _decode(
    hidden: Tensor,
    cell: Tensor,
    gates_of_tag: Tensor,
    from_state: Tensor,
    memory: Tensor,
    weights: list[Tensor],
    end_tag: int,
) -> Tensor:
    """Feed back each step's best tag, until the end tag or one step for each input."""
    places = torch.arange(memory.shape[1], device=memory.device)
    no_padding = torch.zeros(1, device=memory.device)
    gates = gates_of_tag[-1]  # the start tag's
    steps: list[Tensor] = []
    step, going = 0, True
    while going:
        enter, forget, new, show = (gates + hidden @ from_state).chunk(4, -1)
        cell = forget.sigmoid() * cell + enter.sigmoid() * new.tanh()  # [1, 1, units]
        hidden = show.sigmoid() * cell.tanh()
        logits = _next_tags(hidden, memory, (places - step).abs(), no_padding, weights)
        steps.append(logits)
        tag = logits.argmax()
        gates = gates_of_tag[tag]
        step += 1
        going = bool(tag != end_tag) and step < memory.shape[1]
    return torch.cat(steps, 1)


class Seq2Seq(LetterNetwork):
    """The paper's "S2S LSTM": tags alone. For a full parse, a `CharLstm` trains beside it."""

    intent_head, tag_head = DirectIntent, TagDecoder


class Seq2SeqMtl(LetterNetwork):
    """The paper's "S2S MTL LSTM" (Figure 3): one encoder for the decoder and an intent LSTM."""

    intent_head, tag_head = IntentLstm, TagDecoder
    sharing = "hard"
