"""What a game is made of: the `Game` type and its features, screens, beats and commands."""
