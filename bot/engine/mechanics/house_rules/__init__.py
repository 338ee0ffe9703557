"""House rules that an order of totals and the sides both have. Each is one file."""
