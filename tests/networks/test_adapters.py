import pytest
import torch
from torch.nn.functional import cosine_similarity

from sayso.networks import adapters
from sayso.networks.adapters import Adapted


@pytest.fixture
def adapted():
    torch.manual_seed(0)
    layer = Adapted([(torch.randn(width, 64) / 8, torch.randn(width)) for width in (48, 16)])
    torch.nn.init.normal_(layer.up, std=0.05)
    return layer


def test_the_merged_weight_gives_what_training_did(adapted, monkeypatch):
    monkeypatch.setattr(adapters, "training_dtype", lambda device: torch.float32)
    rows = torch.randn(7, 64)
    for _ in range(2):  # training pauses for the calibration, and must not merge twice
        in_training = adapted.train()(rows)
        torch.testing.assert_close(adapted.eval()(rows), in_training)


def test_bfloat16_products_have_the_exact_gradients(adapted, monkeypatch):
    monkeypatch.setattr(adapters, "training_dtype", lambda device: torch.bfloat16)
    rows, slope = torch.randn(20, 64, requires_grad=True), torch.randn(20, 64)
    slope[0] *= 1000  # one hard token must not drown the rest
    exact = rows @ (adapted.frozen + adapted.down @ adapted.up) + adapted.bias
    wanted, found = (
        [product, *torch.autograd.grad(product, [rows, *adapted.parameters()], slope)]
        for product in (exact, adapted.train()(rows.bfloat16()).float())
    )
    assert cosine_similarity(wanted[1], found[1]).min() > 0.999
    for one, other in zip(wanted, found, strict=True):
        assert cosine_similarity(one.flatten(), other.flatten(), 0) > 0.999
        assert other.norm().item() == pytest.approx(one.norm().item(), rel=0.01)
