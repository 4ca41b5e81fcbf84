"""Sayso turns what people type into typed, checked commands."""
