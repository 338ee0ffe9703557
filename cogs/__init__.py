"""What Discord sends, turned into actions. There are no rules here."""
