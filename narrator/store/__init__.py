"""Saves: one SQLite file per session, holding a tree of turns. docs/saves.md describes the format."""
