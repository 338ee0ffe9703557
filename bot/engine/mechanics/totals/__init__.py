"""Taking turns by initiative totals.

`Order` calls turns by the totals from a source, such as `RolledTotals`. `HouseRuledOrder` adds the
house rules: which way play runs, shifted totals, shared slots and phases.
"""
