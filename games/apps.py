from django.apps import AppConfig

from games.engine import language


class GamesConfig(AppConfig):
    name = "games"

    def ready(self) -> None:
        from games.matches import game_language  # It needs the models to be loaded.

        language.set_translator(game_language.TRANSLATOR)
