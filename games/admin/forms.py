"""What staff fill in to act on a match."""

import re
from datetime import timedelta
from typing import Any

from django import forms
from django.conf import settings

from accounts.models import User
from accounts.names.matching import match_key
from games.lobby.match_settings import ClockSettings, MatchSettings
from games.models import Match, Seat
from games.rules import all_games
from webapi.admin.actions import ReasonForm


class Hours(forms.FloatField):
    def __init__(self, label: str, *, initial: int = 24) -> None:
        super().__init__(label=label, min_value=0.01, max_value=30 * 24, initial=initial)

    def clean(self, value: Any) -> timedelta:
        return timedelta(hours=super().clean(value))


def seat_choice(match: Match) -> forms.Field:
    playing = [seat for seat in match.roster if seat.status == Seat.Status.PLAYING]
    choices = [("", "---"), *((seat.number, seat.user.username) for seat in playing)]
    return forms.TypedChoiceField(label="Player", choices=choices, coerce=int)


class OutageForm(ReasonForm):
    length = Hours("Hours to add", initial=1)

    field_order = ["length", "reason"]


class NewMatchForm(ReasonForm):
    game = forms.ChoiceField(
        choices=lambda: [(slug, all_games()[slug].name) for slug in settings.TURNPOST_GAMES]
    )
    players = forms.CharField(max_length=1000, help_text="Usernames between commas, in seat order.")
    bots = forms.IntegerField(min_value=0, max_value=99, initial=0)
    bot_level = forms.ChoiceField(
        choices=Seat.BotLevel.choices, initial=Seat.BotLevel.NORMAL, required=False
    )
    turn_time = Hours("Hours for a turn")
    bank = forms.FloatField(
        label="Hours in each time bank", min_value=0, max_value=30 * 24, initial=0, required=False
    )
    on_timeout = forms.ChoiceField(choices=Match.OnTimeout.choices)

    field_order = ["game", "players", "bots", "bot_level", "turn_time", "bank", "on_timeout"]

    def clean_players(self) -> list[User]:
        people: dict[str, User] = {}
        for name in filter(str.strip, re.split("[,;]", self.cleaned_data["players"])):
            key = match_key(name).removeprefix("@")
            if not (user := User.objects.filter(username_key=key, is_active=True).first()):
                raise forms.ValidationError(f"No active player is called {name.strip()}.")
            people[key] = user
        if not people:
            raise forms.ValidationError("Name at least one player.")
        return list(people.values())

    def match_settings(self) -> MatchSettings:
        given = self.cleaned_data
        return MatchSettings(
            given["game"],
            len(given["players"]) + given["bots"],
            clock=ClockSettings(
                round(given["turn_time"].total_seconds()),
                given["on_timeout"],
                bank_seconds=round((given["bank"] or 0) * 3600),
            ),
            seating="joined",
            bots=given["bots"],
            bot_level=given["bot_level"] or "normal",
        )
