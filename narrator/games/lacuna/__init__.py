"""Lacuna in the application: commands, sheets, screens and beats."""
