"""Measuring how faithfully an endpoint narrates. docs/narration.md gives the method."""
