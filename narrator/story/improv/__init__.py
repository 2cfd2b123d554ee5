"""Prompts for a GM at a table."""
