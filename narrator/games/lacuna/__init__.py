"""Lacuna in the application: commands, sheets, screens and beats."""

TITLE = "Lacuna (Jared A. Sorensen)"
