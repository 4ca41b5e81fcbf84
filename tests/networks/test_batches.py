import pytest
import torch
from hypothesis import given
from hypothesis import strategies as st

from sayso.networks.batches import Dropout, Layout


@given(st.lists(st.integers(1, 6), min_size=1, max_size=5))
def test_a_layout_treats_each_text_as_it_would_alone(lengths):
    rows = torch.arange(2.0 * sum(lengths)).sin().view(-1, 2)
    layout, texts = Layout.of(torch.tensor(lengths)), rows.split(lengths)
    assert torch.equal(layout.joined(layout.padded(rows)), rows)
    assert torch.equal(rows[layout.mirror()], torch.cat([text.flip(0) for text in texts]))
    assert torch.equal(layout.most(rows), torch.stack([text.amax(0) for text in texts]))
    torch.testing.assert_close(layout.mean(rows), torch.stack([text.mean(0) for text in texts]))


def test_dropout_drops_its_share_and_keeps_the_mean():
    torch.manual_seed(0)
    dropped = Dropout(0.15)(torch.ones(301, 333, requires_grad=True))
    assert (dropped == 0).float().mean().item() == pytest.approx(0.15, abs=0.01)
    assert dropped.mean().item() == pytest.approx(1, abs=0.01)
