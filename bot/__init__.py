"""Roundkeeper: combat initiative for tabletop games played on Discord."""
