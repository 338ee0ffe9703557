"""What a GM brings to a fight: a list's draft and preview, prepared encounters and the bestiary."""
