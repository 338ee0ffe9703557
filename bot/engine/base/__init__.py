"""Helpers that know nothing of fights: names, typed text, translation and refusals."""
