"""Taking turns: initiative, presses on the board's moves, new rounds and skips."""
