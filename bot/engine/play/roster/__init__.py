"""Who is in a fight: joining, adding, correcting, grouping, hiding and leaving."""
