"""Prompts for a GM at a table, and the prep sheet."""
