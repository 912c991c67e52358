from games.scheduler import metrics, sweeps
from turnpost.subjects import Subject, Sweep

SUBJECT = Subject(
    sweeps=[
        Sweep("matches", sweeps.sweep_matches, sweeps.process_matches),
        Sweep("people", sweeps.sweep_people, sweeps.process_people),
    ],
    metrics=[metrics.of_matches, metrics.of_clocks],
)
