"""The route of the live stream, and what the gateway needs to know of matches to serve it.

It may import `players` and what lies below it. It builds no view, and changes nothing.
"""
