"""Measurements, run with `./run bench`."""
