"""Even raw SQL can take from the log only a whole finished match."""

import pytest
from django.db import IntegrityError, connection, transaction

from games.models import Move
from tests.support.ratings import under_way, win

pytestmark = pytest.mark.django_db

OTHER_ID = "0" * 32


@pytest.fixture
def ids(ada, ben):
    found = {"over": win(ada, ben), "live": under_way(ada, ben)}
    return {name: match["id"].replace("-", "") for name, match in found.items()}


def run(statement, ids):
    with transaction.atomic(), connection.cursor() as cursor:
        cursor.execute(statement.format(**ids))


def test_nothing_else_is_let_through(ids):
    count = Move.objects.count()
    for statement in [
        "DELETE FROM games_move WHERE match_id = '{over}' AND number = 2",
        "DELETE FROM games_move WHERE match_id = '{over}' AND number > 1",
        "DELETE FROM games_move WHERE match_id = '{over}'",
        "DELETE FROM games_move WHERE match_id = '{live}'",
        "DELETE FROM games_move",
        "DELETE FROM games_match WHERE id = '{live}'",
        "DELETE FROM games_match",
        "UPDATE games_move SET seat = 0 WHERE match_id = '{over}'",
        f"UPDATE games_match SET id = '{OTHER_ID}' WHERE id = '{{over}}'",
    ]:
        with pytest.raises(IntegrityError, match="the log is append-only"):
            run(statement, ids)
    if connection.vendor == "postgresql":
        connection.check_constraints()  # TRUNCATE refuses a table that has checks pending.
        with pytest.raises(IntegrityError, match="the log is append-only"):
            run("TRUNCATE games_match CASCADE", ids)
    assert Move.objects.count() == count


def test_a_finished_match_takes_its_whole_log_and_no_other(ids):
    live = Move.objects.filter(match=ids["live"]).count()
    assert Move.objects.count() > live > 0
    with transaction.atomic():
        run("DELETE FROM games_match WHERE id = '{over}'", ids)
        assert Move.objects.count() == Move.objects.filter(match=ids["live"]).count() == live
        transaction.set_rollback(True)


def test_a_temporary_table_does_not_pass_for_the_matches(ids):
    with transaction.atomic():
        run("CREATE TEMP TABLE games_match (id uuid)", ids)
        with pytest.raises(IntegrityError, match="the log is append-only"):
            run("DELETE FROM games_move WHERE number = 1", ids)
        transaction.set_rollback(True)
