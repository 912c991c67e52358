"""What players are told of their matches. No notice holds anything from a table.

Each module declares some kinds, beside the functions that post and withdraw them.
"""
