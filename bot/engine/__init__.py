"""The rules. Pure: no Discord, no I/O and no clock, and the dice are passed in."""
