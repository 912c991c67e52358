"""Runs the queue in the test's own thread, and so inside its transaction."""

from copy import copy

from accounts.sending.lane import Lane
from accounts.sending.queue import QUEUE


def drain(sender):
    """Send all that is ready, as many at once as in production."""
    lane = Lane(sender)
    lane.wake()
    lane.drain()
    sender.hang_up()


def one_by_one(sender):
    """So that things arrive in the order that they were leased in."""
    single = copy(sender)
    single.in_flight = 1
    drain(single)


def send_all(how=one_by_one):
    QUEUE.sweep(how)
