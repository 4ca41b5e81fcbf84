"""From a network's scores to probabilities."""

from math import exp, log, log1p

from msgspec import Struct

_LEAST = 1e-6


def sigmoid(logit: float) -> float:
    return 1 / (1 + exp(-max(logit, -500)))


def logit(probability: float) -> float:
    probability = min(max(probability, _LEAST), 1 - _LEAST)
    return log(probability / (1 - probability))


def log_probability(probability: float) -> float:
    """Bounded as `logit` is."""
    return log(max(probability, _LEAST))


class Calibration(Struct, frozen=True):
    """Fitted in training on held-out lines. The defaults leave the network's scores as they are."""

    temperature: float = 1.0  # of the intent logits
    topic: tuple[float, float, float] = (-1.0, 0.0, 0.0)  # off-topic logit, best intent logit, bias
    request: tuple[float, float] = (-1.0, 0.0)  # no-request logit, bias
    right: tuple[float, float] = (1.0, 0.0)  # logit of the whole parse's probability, bias
    open_list: float = 0.0  # added to that bias where new wording leaves a value's ends open
    stray_words: float = 0.0  # there, too: times log(1 + unknown words that no value took)
    log_probability: float = 0.0  # bends `right`: an unlikely parse is righter than it seems

    def gates(self, off_topic: float, no_request: float, best_intent: float) -> tuple[float, float]:
        """The probabilities that the text is on topic, and that it is a request."""
        topic = self.topic[0] * off_topic + self.topic[1] * best_intent + self.topic[2]
        return sigmoid(topic), sigmoid(self.request[0] * no_request + self.request[1])

    def confidence(self, probability: float, stray_words: int | None) -> float:
        """`stray_words` is None unless new wording may hold a value of an open list."""
        bias = self.right[1]
        if stray_words is not None:
            bias += self.open_list + self.stray_words * log1p(stray_words)
        bias += self.log_probability * log_probability(probability)
        return sigmoid(self.right[0] * logit(probability) + bias)
