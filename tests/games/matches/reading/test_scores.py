import pytest
from django.core.management import CommandError, call_command
from django.db import connection
from django.test.utils import CaptureQueriesContext

from games.models import Match
from games.rules import all_games
from tests.support.api import DICE, MANIACS, MONKEYS, THROWS, column, start, waiting

pytestmark = pytest.mark.django_db


def values(match):
    return [score and [part["value"] for part in score] for score in column(match, "score")]


def play_to_the_end(match, *players):
    while match["status"] == "active":
        match = players[waiting(match)[0]].move(match)
    return match


def everywhere(player, match):
    """The scores in the whole match, and in each kind of list."""
    overview = player.get("/me/overview").ok()
    lists = [
        player.list("/matches"),
        [each for part in overview.values() if isinstance(part, list) for each in part],
        [each["match"] for each in player.get("/me/export").ok()["matches"]],
    ]
    listed = [next(each for each in found if each["id"] == match["id"]) for found in lists]
    return [column(each, "score") for each in (player.see(match), *listed)]


def test_a_score_counts_the_zoo_after_every_move(ada, ben, cleo):
    match = start(ada, ben, visibility="public", options={"turns_each": 5})
    while match["status"] == "active":
        match = (ada, ben)[waiting(match)[0]].move(match)
        for zoo, score in zip(match["view"]["zoos"], column(match, "score"), strict=True):
            herds = [zoo["animals"].count(each) for each in set(zoo["animals"])]
            assert score == [
                {"name": "triplets", "value": herds.count(3)},
                {"name": "pairs", "value": herds.count(2)},
                {"name": "animals", "value": sum(herds)},
            ]
    assert everywhere(ada, match) == [column(cleo.see(match), "score")] * 4


def test_face_up_cards_show_who_leads_but_break_no_tie(ada, ben, cleo):
    match = start(ada, ben, cleo, game=MONKEYS, options={"row_size": 2})
    assert values(match) == [[0, 0]] * 3
    while match["status"] == "active":
        rows = [row["slots"] for row in match["view"]["rows"]]
        assert values(match) == [[2 - len(r), sum(s["face_up"] for s in r)] for r in rows]
        match = (ada, ben, cleo)[waiting(match)[0]].move(match)
    scores = values(match)
    assert max(scores) == [2]
    assert column(match, "rank") == [1 + sum(other > own for other in scores) for own in scores]


@pytest.mark.parametrize("game", [MANIACS, MONKEYS, DICE])
def test_a_seat_that_resigns_has_no_score(game, ada, ben):
    match = start(ada, ben, game=game)
    assert values(ada.do("resign", match).ok()) == [None, values(match)[1]]


def test_a_seat_that_is_knocked_out_has_no_score(ada, ben):
    match = play_to_the_end(start(ada, ben, game=DICE, options={"lives": 1}), ada, ben)
    assert dict(zip(column(match, "rank"), values(match), strict=True)) == {1: [1], 2: None}


def test_an_aborted_match_keeps_the_scores_as_they_stood(ada):
    match = ada.create(DICE, 3, bots=2)
    match = ada.do("resign", match).ok()
    assert (match["status"], values(match)) == ("aborted", [None, [3], [3]])


def test_a_lobby_and_a_game_that_keeps_no_score_have_none(ada, ben):
    assert values(ada.create()) == [None]
    assert values(start(ada, ben, game=THROWS)) == [None, None]


@pytest.mark.parametrize("game", [MANIACS, MONKEYS, DICE])
@pytest.mark.parametrize("is_over", [False, True])
def test_a_match_that_was_stored_without_scores_shows_them(game, is_over, ada, ben):
    match = start(ada, ben, game=game)
    match = ben.do("resign", match).ok() if is_over else ada.move(match)
    Match.objects.update(scores=None)
    assert values(match)[0]
    assert everywhere(ada, match) == [column(match, "score")] * 4
    call_command("verify_log")


def test_a_list_takes_one_more_statement_however_many_have_none_stored(ada, ben):
    def statements():
        with CaptureQueriesContext(connection) as made:
            ada.list("/matches")
        return [each for each in made if '"snapshot" ' in each["sql"]]

    for _ in range(3):
        start(ada, ben)
    assert statements() == []
    Match.objects.update(scores=None)
    assert len(statements()) == 1


def test_an_old_match_that_is_damaged_does_not_break_the_list(ada, ben):
    start(ada, ben)
    Match.objects.update(scores=None, snapshot={"table": 1})
    assert values(ada.list("/matches")[0]) == [None, None]


def test_wrong_scores_are_found_and_mended_with_no_new_time(now, ada, ben, capsys):
    match = ada.see(start(ada, ben))
    now.shift(60)
    Match.objects.update(scores=[None, None])
    with pytest.raises(CommandError):
        call_command("verify_log")
    assert "differs from its log in scores" in "".join(capsys.readouterr())
    call_command("verify_log", "--repair")
    mended = ada.see(match)
    assert (values(mended), mended["waiting_on"]) == (values(match), match["waiting_on"])


def test_the_catalog_labels_each_part_in_the_readers_language(anyone):
    labels = anyone.get(f"/games/{DICE}", headers={"Accept-Language": "de"}).ok()["score_names"]
    assert labels == {"lives": "Leben"}
    for slug, game in all_games().items():
        assert anyone.get(f"/games/{slug}").ok()["score_names"] == game.score_names
