"""Talking to a person or a program: drawing, prompting and the loops."""
