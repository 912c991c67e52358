"""Makes the database refuse to change or delete a move.

SQLite drops a table's triggers when a migration rebuilds the table, so such a migration must
run `protect` again.
"""

from django.db import migrations
from django.db.backends.base.schema import BaseDatabaseSchemaEditor

PROTECT = {
    "postgresql": [
        """CREATE FUNCTION games_move_refuse() RETURNS trigger LANGUAGE plpgsql AS $$
           BEGIN RAISE integrity_constraint_violation USING MESSAGE = 'the log is append-only'; END
           $$""",
        """CREATE TRIGGER games_move_append_only BEFORE UPDATE OR DELETE OR TRUNCATE ON games_move
           FOR EACH STATEMENT EXECUTE FUNCTION games_move_refuse()""",
    ],
    "sqlite": [
        f"""CREATE TRIGGER games_move_no_{verb} BEFORE {verb} ON games_move
            BEGIN SELECT RAISE(ABORT, 'the log is append-only'); END"""
        for verb in ("update", "delete")
    ],
}
UNPROTECT = {
    "postgresql": ["DROP FUNCTION games_move_refuse CASCADE"],
    "sqlite": [f"DROP TRIGGER games_move_no_{verb}" for verb in ("update", "delete")],
}


def protect(apps: object, editor: BaseDatabaseSchemaEditor) -> None:
    for statement in PROTECT[editor.connection.vendor]:
        editor.execute(statement)


def unprotect(apps: object, editor: BaseDatabaseSchemaEditor) -> None:
    for statement in UNPROTECT[editor.connection.vendor]:
        editor.execute(statement)


class Migration(migrations.Migration):
    dependencies = [("games", "0001_initial")]
    operations = [migrations.RunPython(protect, unprotect)]
