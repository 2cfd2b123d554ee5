"""Telling a beat: the built-in storyteller, a model, and the checks on what a model writes."""
