"""What every walk shares: seeded choices, and a database that is rolled back after each."""

from unittest import mock

from django.core.cache import cache
from django.db import transaction
from hypothesis import HealthCheck, Phase, seed, settings
from hypothesis import strategies as st
from hypothesis.stateful import RuleBasedStateMachine, run_state_machine_as_test

picks = st.sampled_from(range(12))


def one_of(things, pick):
    things = list(things)
    return things[pick % len(things)] if things else None


def worked(answer):
    assert answer.status < 500
    return answer.status < 300


class Walk(RuleBasedStateMachine):
    def __init__(self):
        super().__init__()
        cache.clear()
        self.transaction = transaction.atomic()
        self.transaction.__enter__()

    def teardown(self):
        transaction.set_rollback(True)
        self.transaction.__exit__(None, None, None)


def run(new_walk, *, walks, steps):
    limits = settings(
        max_examples=walks,
        stateful_step_count=steps,
        phases=[Phase.generate],
        report_multiple_bugs=False,
        suppress_health_check=list(HealthCheck),
    )
    # Hypothesis leaves a random share of the rules out of each walk, and there are too few walks.
    flags = "hypothesis.strategies._internal.featureflags.FeatureFlags"
    with mock.patch(f"{flags}.is_enabled", return_value=True):
        run_state_machine_as_test(seed(1)(lambda: new_walk()), settings=limits)
