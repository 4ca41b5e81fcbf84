"""Velay and Daniel's Table 1, and their claims, on the trading domain."""
