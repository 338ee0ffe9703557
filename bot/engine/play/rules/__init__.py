"""Which game a table plays, and with which house rules."""
