"""Lets the log lose a whole finished match, and nothing else.

Deleting a match's row deletes all its moves, and is refused while it is under way. A move can be
deleted only once that row is gone, so no statement can take part of a log.

On SQLite, a migration that rebuilds `games_move` or `games_match` must run `unprotect` before
that, and `protect` after it.
"""

from importlib import import_module

from django.db import migrations
from django.db.backends.base.schema import BaseDatabaseSchemaEditor

EARLIER = import_module("games.migrations.0002_append_only_log")

_IS_LIVE = "(OLD.status NOT IN ('finished', 'aborted') OR OLD.ended_at IS NULL)"
_RAISE = "RAISE integrity_constraint_violation USING MESSAGE = 'the log is append-only'"
_ABORT = "SELECT RAISE(ABORT, 'the log is append-only')"

# A function names its tables with their schema, or a temporary table could stand in for one.
_SCHEMA = "quote_ident(TG_TABLE_SCHEMA)"

PROTECT = {
    "postgresql": [
        """CREATE TRIGGER games_move_append_only BEFORE UPDATE OR TRUNCATE ON games_move
           FOR EACH STATEMENT EXECUTE FUNCTION games_move_refuse()""",
        f"""CREATE FUNCTION games_move_refuse_alone() RETURNS trigger LANGUAGE plpgsql AS $$
            DECLARE matches integer;
            BEGIN
                EXECUTE 'SELECT count(*) FROM ' || {_SCHEMA} || '.games_match WHERE id = $1'
                    INTO matches USING OLD.match_id;
                IF matches > 0 THEN {_RAISE}; END IF;
                RETURN OLD;
            END $$""",
        """CREATE TRIGGER games_move_no_delete BEFORE DELETE ON games_move
           FOR EACH ROW EXECUTE FUNCTION games_move_refuse_alone()""",
        f"""CREATE FUNCTION games_match_take_log() RETURNS trigger LANGUAGE plpgsql AS $$
            DECLARE moves integer;
            BEGIN
                EXECUTE 'DELETE FROM ' || {_SCHEMA} || '.games_move WHERE match_id = $1'
                    USING OLD.id;
                GET DIAGNOSTICS moves = ROW_COUNT;
                IF {_IS_LIVE} AND moves > 0 THEN {_RAISE}; END IF;
                RETURN NULL;
            END $$""",
        """CREATE TRIGGER games_match_takes_log AFTER DELETE ON games_match
           FOR EACH ROW EXECUTE FUNCTION games_match_take_log()""",
        # Under another id for a moment, a match would pass for deleted.
        """CREATE TRIGGER games_match_keeps_id BEFORE UPDATE OF id ON games_match
           FOR EACH ROW WHEN (OLD.id <> NEW.id) EXECUTE FUNCTION games_move_refuse()""",
    ],
    "sqlite": [
        f"CREATE TRIGGER games_move_no_update BEFORE UPDATE ON games_move BEGIN {_ABORT}; END",
        f"""CREATE TRIGGER games_move_no_delete BEFORE DELETE ON games_move
            WHEN EXISTS (SELECT 1 FROM games_match WHERE id = OLD.match_id)
            BEGIN {_ABORT}; END""",
        f"""CREATE TRIGGER games_match_takes_log AFTER DELETE ON games_match BEGIN
                {_ABORT} WHERE {_IS_LIVE}
                    AND EXISTS (SELECT 1 FROM games_move WHERE match_id = OLD.id);
                DELETE FROM games_move WHERE match_id = OLD.id;
            END""",
        f"""CREATE TRIGGER games_match_keeps_id BEFORE UPDATE OF id ON games_match
            WHEN OLD.id <> NEW.id BEGIN {_ABORT}; END""",
    ],
}
UNPROTECT = {
    "postgresql": [
        "DROP FUNCTION games_move_refuse_alone, games_match_take_log CASCADE",
        "DROP TRIGGER games_move_append_only ON games_move",
        "DROP TRIGGER games_match_keeps_id ON games_match",
    ],
    "sqlite": [
        f"DROP TRIGGER games_{name}"
        for name in ("move_no_update", "move_no_delete", "match_takes_log", "match_keeps_id")
    ],
}


def protect(apps: object, editor: BaseDatabaseSchemaEditor) -> None:
    for statement in PROTECT[editor.connection.vendor]:
        editor.execute(statement)


def unprotect(apps: object, editor: BaseDatabaseSchemaEditor) -> None:
    for statement in UNPROTECT[editor.connection.vendor]:
        editor.execute(statement)


def drop_earlier(apps: object, editor: BaseDatabaseSchemaEditor) -> None:
    """Drop the earlier triggers. Their function stays, since each part of a log may use it too."""
    if editor.connection.vendor == "postgresql":
        editor.execute("DROP TRIGGER games_move_append_only ON games_move")
    else:
        EARLIER.unprotect(apps, editor)


def restore_earlier(apps: object, editor: BaseDatabaseSchemaEditor) -> None:
    for statement in EARLIER.PROTECT[editor.connection.vendor]:
        if statement.startswith("CREATE TRIGGER"):
            editor.execute(statement)


class Migration(migrations.Migration):
    dependencies = [("games", "0046_retention")]
    operations = [
        migrations.RunPython(drop_earlier, restore_earlier),
        migrations.RunPython(protect, unprotect),
    ]
