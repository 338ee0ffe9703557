"""The order of totals, and the parts that it holds.

`Order` calls turns, by the totals from a source such as `RolledTotals`. `HouseRuledOrder` adds a
direction, shifts, shared slots and phases.
"""
