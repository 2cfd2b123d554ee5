"""Talking to a model at an OpenAI-compatible endpoint."""
