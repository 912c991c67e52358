"""The draw and the order of a table, with no database."""

from collections import Counter
from itertools import combinations

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from games.leagues import drawing, standings
from games.models import Entry


def anybody(one, other):
    return True


@pytest.mark.parametrize(
    ("entrants", "sizes"), [(0, []), (1, [1]), (8, [8]), (9, [5, 4]), (17, [6, 6, 5])]
)
def test_groups_are_even_and_in_order_of_strength(entrants, sizes):
    groups = drawing.groups(range(entrants), anybody)
    assert [len(group) for group in groups] == sizes
    assert [each for group in groups for each in group] == list(range(entrants))


@settings(max_examples=40)
@given(st.integers(9, 60), st.randoms(use_true_random=False))
def test_two_who_may_not_meet_are_in_different_groups(entrants, luck):
    people = luck.sample(range(entrants), 6)
    apart = {frozenset(people[n : n + 2]) for n in (0, 2, 4)}
    groups = drawing.groups(range(entrants), lambda *pair: frozenset(pair) not in apart)
    assert not [pair for pair in apart for group in groups if pair <= set(group)]
    assert sorted(each for group in groups for each in group) == list(range(entrants))
    assert max(map(len, groups)) - min(map(len, groups)) <= 1


@pytest.mark.parametrize("size", range(2, 9))
def test_everybody_meets_once_and_is_first_half_of_the_time(size):
    pairs = list(drawing.pairs(range(size)))
    assert sorted(map(sorted, pairs)) == sorted(map(list, combinations(range(size), 2)))
    firsts = Counter(first for first, _ in pairs)
    assert all(abs(2 * firsts[each] - (size - 1)) <= 1 for each in range(size))


@pytest.mark.parametrize(
    ("results", "places"),
    [
        ("a>b a>c b=c", "a1 b2 c2"),
        ("a>b b>c c>a", "a1 b1 c1"),
        ("b>a a>c a>d b>c d>b c>d", "b1 a2 c3 d4"),  # By the match between them.
        ("a=b a>c d>a b=c b=d d>c", "d1 a2 b3 c4"),  # Then by wins.
    ],
)
def test_the_order_of_a_table(results, places):
    rows = {ord(name): standings.Row(Entry(id=ord(name))) for name in sorted(places[::3])}
    for first, sign, second in results.split():
        points = 2 if sign == ">" else 1
        rows[ord(first)].results[ord(second)] = points
        rows[ord(second)].results[ord(first)] = 2 - points
    table = standings.placed(list(rows.values()))
    assert " ".join(f"{chr(row.entry.id)}{row.place}" for row in table) == places
