"""The one queue for all that leaves the server: mail, push, webhooks and calls to Apple.

A subject stores `Queued` rows, and gives a `Sender` for each place that they go to. The queue does
the rest: leases, batches, retries, and the figures that staff see. It imports no subject.
"""
