"""Every setting of a training run. `training/config.py` chooses them; a model file keeps them."""

from msgspec import Struct

from sayso.augment.stream import Augmentation


class TrainConfig(Struct, frozen=True, kw_only=True):
    # The user's options. None: it does not apply, or is left to the architecture.
    arch: str = "transformer"
    seed: int = 0
    encoder: str | None = None
    vectors: str | None = None
    hidden: int | None = None
    epochs: int | None = None
    sharing: str | None = None

    instances: int = 0  # to train on, in all
    batch_size: int = 32
    batches_sorted: int = 1  # this many are drawn at once and cut by length, to save padding
    augmentation: Augmentation = Augmentation()

    # Of the default network, and of the compact one that it teaches.
    start: str | None = None  # a file of weights in the language's folder, made from `encoder`
    first_stage_ratio: float = 5.0  # its instances, for each that the second stage learns
    gate_risk: float = 0.08  # it answers alone if the second is less likely than this to disagree
    hard_example_weight: float = 1.0  # 1: the second stage's are mostly those hard for the first
    learning_rate: float = 1.8e-3  # of the top layer's adapters
    logit_scale: float = 11.0  # of cosines, to make intent logits
    label_smoothing: float = 0.05
    rejection_weight: float = 2.5  # near misses are the slowest thing to learn
    first_stage_tag_share: float = 0.45  # in blended tags
