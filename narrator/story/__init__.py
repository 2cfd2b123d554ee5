"""Beats into prose: the storytellers, the checks on a model, memory and improv."""
