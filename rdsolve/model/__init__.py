"""The things the game is made of: board, pieces, cards, actions and positions."""
