from tests.support.staff import appoint, boss, match, moderator, with_role  # noqa: F401
