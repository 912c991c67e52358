"""Who may reach whom, and under what name. No other code decides either.

`rule` and `names` answer those two questions, and `refusals` words a no. The other modules change
what the answers rest on: friendships, requests for them, and blocks.
"""
