"""The one grammar of dice, for rolls, damage, counts, hit points and bonuses alike."""
