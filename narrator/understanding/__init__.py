"""Reading a player's sentence as a move, and letting a model invent words for a card already drawn."""
