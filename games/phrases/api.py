from typing import TYPE_CHECKING, Annotated, Literal, TypeAlias

from django.utils.translation import gettext
from msgspec import Meta, Struct

from accounts.devices.callers import Caller
from accounts.models import User
from games.matches import loading
from games.matches.inputs import MatchId
from games.matches.problems import MatchNotActive
from games.matches.reading.schemas import Player
from games.models import Match
from games.phrases import models, saying
from webapi.problems import Forbidden
from webapi.routing.answers import Created
from webapi.routing.inputs import Body
from webapi.routing.paging import Next
from webapi.routing.routes import operation
from webapi.routing.schemas import Time

if TYPE_CHECKING:
    Code: TypeAlias = str
else:
    Code = Literal[*saying.TEXTS]
Text: TypeAlias = Annotated[str, Meta(examples=["Good game!"])]


class NewPhrase(Struct):
    phrase: Code


class PhraseChoice(Struct):
    phrase: Code
    text: Text


class Phrase(Struct):
    player: Player
    phrase: Code
    text: Text
    at: Time

    @classmethod
    def of(cls, said: models.Phrase, match: Match, *, viewer: User) -> "Phrase":
        player = Player.at(match, said.sender, viewer=viewer)
        return cls(player, said.phrase, gettext(saying.TEXTS[said.phrase]), said.at)


class PhrasePage(Struct):
    """`choices` are all that can be said."""

    results: list[Phrase]
    next: Next
    choices: list[PhraseChoice]


@operation(
    "List the last 100 phrases that you have heard here, oldest first",
    errors=[Forbidden],
    compress=True,
)
def list_phrases(user: Caller, match_id: MatchId) -> PhrasePage:
    heard = saying.heard(match := loading.visible_match(match_id, viewer=user), viewer=user)
    choices = [PhraseChoice(code, gettext(text)) for code, text in saying.TEXTS.items()]
    return PhrasePage([Phrase.of(each, match, viewer=user) for each in heard], None, choices)


@operation("Say a phrase to the others at the table", errors=[Forbidden, MatchNotActive])
def say_phrase(user: Caller, match_id: MatchId, body: Body[NewPhrase]) -> Created[Phrase]:
    """The same one again within ten seconds adds nothing."""
    said = saying.say(match_id=match_id, user=user, phrase=body.phrase)
    return Created(Phrase.of(said, said.match, viewer=user))


@operation("Hear no more phrases in this match", errors=[Forbidden])
def mute_phrases(user: Caller, match_id: MatchId) -> None:
    """The others are not told."""
    saying.set_muted(match_id=match_id, user=user, is_muted=True)


@operation("Hear them again", errors=[Forbidden])
def unmute_phrases(user: Caller, match_id: MatchId) -> None:
    saying.set_muted(match_id=match_id, user=user, is_muted=False)
