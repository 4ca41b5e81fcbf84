"""From a network's scores to probabilities, and the thresholds that turn those into decisions."""

from math import exp, log

from msgspec import Struct


def sigmoid(logit: float) -> float:
    return 1 / (1 + exp(-max(logit, -500)))


def logit(probability: float) -> float:
    probability = min(max(probability, 1e-6), 1 - 1e-6)
    return log(probability / (1 - probability))


class Thresholds(Struct, frozen=True):
    act: float = 0.6  # a less confident parse is confirmed first
    risky: float = 0.8  # the same for a risky intent
    reject: float = 0.5  # a text less likely than this to be a command is rejected


class Calibration(Struct, frozen=True):
    """Fitted in training on held-out lines. The defaults leave the network's scores as they are."""

    temperature: float = 1.0  # of the intent logits
    topic: tuple[float, float, float] = (-1.0, 0.0, 0.0)  # off-topic logit, best intent logit, bias
    request: tuple[float, float] = (-1.0, 0.0)  # no-request logit, bias
    right: tuple[float, float] = (1.0, 0.0)  # logit of the whole parse's probability, bias

    def command_probability(self, off_topic: float, no_request: float, best_intent: float) -> float:
        """The probability that the text is a command of this domain."""
        topic = self.topic[0] * off_topic + self.topic[1] * best_intent + self.topic[2]
        return sigmoid(topic) * sigmoid(self.request[0] * no_request + self.request[1])

    def confidence(self, probability: float) -> float:
        return sigmoid(self.right[0] * logit(probability) + self.right[1])
