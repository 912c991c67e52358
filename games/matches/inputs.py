"""The parameters that the operations of several subjects take."""

from dataclasses import replace
from typing import Annotated, Any, TypeAlias
from uuid import UUID

from games.engine.contract import Game
from games.models import GameUnavailable
from games.rules import all_games
from webapi.http.lanes import MATCH
from webapi.problems import NotFound
from webapi.routing.inputs import path_id, path_part


def _installed_game(slug: str) -> Game[Any, Any]:
    if game := all_games().get(slug.lower()):
        return game
    raise NotFound(f"There is no such game. Expected one of: {', '.join(all_games())}.")


_MATCH_ID = path_id("id", of="match", before_method=True)

InstalledGame: TypeAlias = Annotated[Game[Any, Any], path_part("game", _installed_game)]
MatchId: TypeAlias = Annotated[UUID, MATCH, replace(_MATCH_ID, errors=[NotFound, GameUnavailable])]
PlayerId: TypeAlias = Annotated[UUID, path_id("player", of="player")]
