"""Staff's pages and actions. `docs/operating.md` is their guide.

It may import every subject. It changes a match only through them, or through `match_actions`.
"""
