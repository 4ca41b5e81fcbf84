"""Training, calibration and export. Most of it needs the `train` extra."""
