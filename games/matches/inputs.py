"""The parameters that the operations of several subjects take."""

from dataclasses import replace
from typing import Annotated, Any, TypeAlias
from uuid import UUID

from games.engine.contract import Game
from games.models import GameUnavailable
from games.rules import all_games
from webapi.http.lanes import MATCH
from webapi.problems import Invalid, NotFound
from webapi.routing.inputs import header, path_id, path_part

MAX_KEY_LENGTH = 255


def _checked_key(key: str) -> str:
    if len(key) > MAX_KEY_LENGTH or not (key.isascii() and key.isprintable()):
        message = f"A key is at most {MAX_KEY_LENGTH} printable ASCII characters."
        raise Invalid.field("Idempotency-Key", "invalid", message)
    return key


def _installed_game(slug: str) -> Game[Any, Any]:
    if game := all_games().get(slug.lower()):
        return game
    raise NotFound(f"There is no such game. Expected one of: {', '.join(all_games())}.")


_MATCH_ID = path_id("id", of="match", before_method=True)

InstalledGame: TypeAlias = Annotated[Game[Any, Any], path_part("game", _installed_game)]
MatchId: TypeAlias = Annotated[UUID, MATCH, replace(_MATCH_ID, errors=[NotFound, GameUnavailable])]
PlayerId: TypeAlias = Annotated[UUID, path_id("player", of="player")]
IdempotencyKey: TypeAlias = Annotated[str, header("Idempotency-Key", _checked_key)]
