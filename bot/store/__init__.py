"""SQLite: each channel's fight, its undo snapshots, its log and where its board is."""
