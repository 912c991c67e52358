"""Who may reach whom, and under what name. No other code decides either.

`rule` and `names` answer those two questions, and `refusals` words a no. `ties` finds and locks
the rows that the answers rest on.
"""
