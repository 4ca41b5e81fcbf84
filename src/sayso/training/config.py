"""Choosing a `TrainConfig` for a domain. Each default follows the data, with no jumps."""

from typing import Any

from msgspec.structs import replace

from sayso.augment.stream import Augmentation, domain_size
from sayso.domain.domain import Domain
from sayso.errors import SaysoError
from sayso.languages import load_language
from sayso.networks import network_class
from sayso.networks.config import TrainConfig
from sayso.networks.pretrained import MULTILINGUAL_ENCODER
from sayso.values.specs import is_free

__all__ = ["TrainConfig", "configure", "encoder_of_size", "large_encoder"]


def configure(
    domain: Domain, arch: str = "transformer", seed: int = 0, **options: Any
) -> TrainConfig:
    """`options` are the rest of the user's: those of `sayso train`."""
    heeded = network_class(arch).options
    for option, value in options.items():
        if value is not None and option not in heeded:
            raise SaysoError(f"--{option} does not apply to --arch {arch}. Leave it out.")
    config, lines = TrainConfig(arch=arch, seed=seed, **options), domain_size(domain)
    if "encoder" in heeded:
        config = _for_an_encoder(config, domain)
    elif "vectors" in heeded:
        amounts = Augmentation(wording=0.5)
        usual = max(40_000, 20 * lines)
        config = replace(config, instances=usual, batches_sorted=16, augmentation=amounts)
    else:  # letters: their paper has neither synonyms nor polite frames
        amounts = Augmentation(wording=0)
        usual = min(60_000 + 150 * lines, 300_000)
        config = replace(config, instances=usual, batches_sorted=20, augmentation=amounts)
    if arch == "compact":
        config = replace(config, instances=8000 + 3 * lines, batch_size=64, batches_sorted=1)
        config = replace(config, augmentation=Augmentation())
    if config.epochs:
        ratio = config.first_stage_ratio if arch == "transformer" else 1
        config = replace(config, instances=round(ratio * config.epochs * lines))
    return config


def large_encoder(domain: Domain) -> str | None:
    """For a teacher, or for accuracy above all. None if the language has only the usual one."""
    name: str | None = load_language(domain.schema.language).table("training").get("large_encoder")
    return name


def encoder_of_size(domain: Domain, size: str, named: str | None) -> str | None:
    """The encoder that `--size` and `--encoder` choose. None for the usual one."""
    if size == "small":
        return named
    if size != "large":
        raise SaysoError(f"there is no size '{size}'. Give small or large.")
    if named:
        raise SaysoError("--size large and --encoder both choose the encoder. Give one of them.")
    if not (large := large_encoder(domain)):
        raise SaysoError(
            f"language '{domain.schema.language}' has no large encoder. Name one with --encoder."
        )
    return large


def _for_an_encoder(config: TrainConfig, domain: Domain) -> TrainConfig:
    """Each setting moves from its usual value with three measures of the domain, from 0 to 1."""
    schema, sources = domain.schema, len(domain.examples) + len(domain.templates)
    intents = schema.intents.values()
    types = [schema.types[slot.type] for intent in intents for slot in intent.slots.values()]
    # Where a name could be anything, what the encoder knows of words counts for more.
    free = sum(map(is_free, types)) / max(1, len(types))
    # Among many bare intents, only tight clusters leave room to reject.
    crowded = _ramp(sum(not intent.slots for intent in intents), 10, 50)
    crowded *= sum(not intent.slots for intent in intents) / len(intents)
    # If they have few lines too, the pretrained encoder must move little.
    thin = crowded * (1 - _ramp(sources / len(intents), 12, 60))

    def blend(usual: float, if_free: float, if_crowded: float, if_thin: float) -> float:
        value = usual + free * (if_free - usual)
        value += crowded * (if_crowded - value)
        return round(value + thin * (if_thin - value), 5)

    usual = load_language(schema.language).table("training")
    encoder = config.encoder or usual.get("encoder", MULTILINGUAL_ENCODER)
    start = usual.get("start") if encoder == usual.get("encoder") else None
    # A start already knows what values look like, and long training on few lines would undo that.
    fewest = blend(6000, 3000, 6000, 4000) if start else blend(8500, 8500, 8500, 5000)
    ratio = blend(3, 4, 2, 2) if start else blend(5, 4, 2, 2)
    fixed = blend(0, 1600, 3600, 2000) if start else 3600
    for_the_second_stage = max(fewest, fixed + blend(4.5, 4.5, 2.5, 2.5) * domain_size(domain))
    return replace(
        config,
        encoder=encoder,
        start=start,
        instances=round(ratio * for_the_second_stage),
        batch_size=round(ratio * 16 * (1 + max(thin, _ramp(sources, 1000, 4000)))),
        batches_sorted=3,
        augmentation=Augmentation(
            swaps=blend(1, 1.3, 1, 1),
            # Many bare intents with many lines each differ in their very wording.
            wording=blend(1.2, 1, 0, 0.5),
            noise=blend(1, 1, 0.4, 1),
            no_class=blend(0.75, 0.75, 1, 0.4),
        ),
        first_stage_ratio=ratio,
        # In free text the stages mostly differ on toss-ups. Elsewhere the second is mostly right.
        gate_risk=blend(0.08, 0.2 if start else 0.08, 0.02, 0.04),
        hard_example_weight=blend(1, 0, 0, 0),
        learning_rate=blend(1.8e-3, 1.8e-3, 1.8e-3, 7e-4),
        logit_scale=blend(11, 11, 16, 16),
        label_smoothing=blend(0.05, 0.05, 0.05, 0.1),
        rejection_weight=blend(2.5, 2.5, 1, 1),
        first_stage_tag_share=blend(0.45, 0.3, 0.45, 0.45),
    )


def _ramp(value: float, low: float, high: float) -> float:
    return min(1.0, max(0.0, (value - low) / (high - low)))
