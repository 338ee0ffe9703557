"""Roundkeeper: combat initiative for tabletop games played on Discord."""

__version__ = "1.3.0"  # Reading it from the metadata would cost the process a megabyte.
