from accounts.sending.queue import QUEUE
from turnpost.subjects import Subject, Sweep

SUBJECT = Subject(sweeps=[Sweep("queue", lambda dispatch: QUEUE.sweep())])
