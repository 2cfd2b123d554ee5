"""Heist Aces in the application: its commands, sheets, screens and beats."""

TITLE = "Heist Aces (Fred Bednarski)"
