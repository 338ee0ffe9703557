"""Dice that a test can load."""

import random


class LoadedDice(random.Random):
    """Rolls what it was loaded with, and then fairly from a seed."""

    def __init__(self, seed=0):
        super().__init__(seed)
        self.loaded = []

    def load(self, *faces):
        self.loaded += faces

    def randint(self, a, b):
        if not self.loaded:
            return super().randint(a, b)
        face = self.loaded.pop(0)
        assert a <= face <= b, f"{face} is not on a die from {a} to {b}"
        return face
