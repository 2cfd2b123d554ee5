"""What a line means. Nothing here plays a turn, and a Refusal leaves everything as it was."""
