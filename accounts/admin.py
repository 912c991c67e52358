from accounts.moderation import admin  # noqa
