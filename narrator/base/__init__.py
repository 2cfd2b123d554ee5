"""Settings, files and text. Nothing here knows a game, a save or a model."""
