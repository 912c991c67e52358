from itertools import accumulate, combinations, product

import pytest

from games.ratings.skill import Skill, after_match


def shapes(seats):
    """Every way to finish: each player either ties with the one before, or does not."""
    for ties in product([True, False], repeat=seats - 1):
        steps = enumerate(ties, start=2)
        yield list(accumulate(steps, lambda rank, step: rank if step[1] else step[0], initial=1))


SHAPES = [ranks for seats in range(2, 7) for ranks in shapes(seats)]


@pytest.mark.parametrize("skill", [Skill(), Skill(25, 2), Skill(38, 3), Skill(11, 0.9)])
def test_among_equals_a_better_place_gains_more_and_a_tie_the_same(skill):
    assert len(set(map(tuple, SHAPES))) == 62
    for ranks in SHAPES:
        after = after_match([skill] * len(ranks), ranks)
        for (rank, new), (next_rank, other) in combinations(zip(ranks, after, strict=True), 2):
            assert new == other if rank == next_rank else new.mu > other.mu, ranks
        assert sum(new.mu - skill.mu for new in after) == pytest.approx(0, abs=1e-9)
        assert after_match([skill] * len(ranks), ranks[::-1]) == after[::-1]


@pytest.mark.parametrize("seats", range(2, 7))
def test_a_win_is_worth_the_same_at_any_table(seats):
    winner, *_, last = after_match([Skill()] * seats, range(1, seats + 1))
    assert winner == pytest.approx((27.635389493, 8.065901413))
    assert last == pytest.approx((22.364610507, 8.065901413))


def test_a_tie_draws_unequal_players_together_by_these_numbers():
    """Versions of openskill differ over ties, and a rebuild needs the same numbers from each."""
    stronger, weaker = after_match([Skill(30, 3), Skill(20, 8)], [1, 1])
    assert (*stronger, *weaker) == pytest.approx((29.80578991, 2.99389707, 21.38013445, 7.62544713))
