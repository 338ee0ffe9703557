"""Sending boards, pings, panels and replies to Discord, and coping with its failures."""
