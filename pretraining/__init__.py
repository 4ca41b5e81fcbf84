"""Building the weights that English training starts from: `python -m pretraining`."""
