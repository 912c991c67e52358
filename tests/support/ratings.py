import io

from django.core.management import call_command

from games.models import Rating, Seat
from games.models.ratings import BALANCE
from games.ratings.arithmetic import SEAT_COLUMNS
from tests.support.api import MANIACS, start, waiting

RATED = {"rated": True, "seating": "random"}


def waited_on(match, players):
    id = match["seats"][waiting(match)[0]]["player"]["id"]
    return next(player for player in players if player.id == id)


def _move_without_winning(player, match):
    """One capture can make a triplet, so go for an animal that the player has fewest of."""
    match = player.see(match)
    zoos = match["view"].get("zoos")
    held = zoos[match["you"]]["animals"] if zoos else []
    action = min(match["legal_actions"], key=lambda each: held.count(each.get("animal")))
    return player.send(match, action).ok(201)["match"]


def under_way(*players, moves=1, **fields):
    """A rated match in which everybody has made at least this many moves."""
    match, made = start(*players, **RATED | fields), {player.id: 0 for player in players}
    while min(made.values()) < moves:
        player = waited_on(match, players)
        match = _move_without_winning(player, match)
        made[player.id] += 1
    return match


def win(*players, **fields):
    """A rated match that ends with the players ranked in this order, as the others resign."""
    match = under_way(*players, **fields)
    for player in reversed(players[1:]):
        player.do("resign", match).ok()
    return match


def rating(player, game=MANIACS):
    records = player.get(f"/users/{player.id}").ok()["games"]
    return next(record["rating"] for record in records if record["game"] == game)


def balance(player, game=MANIACS):
    """All that is stored of a rating. For no player, that of one who has never played."""
    found = player and Rating.objects.filter(user=player.id, game=game).first()
    return {name: getattr(found or Rating(), name) for name in BALANCE}


def stored():
    ratings = Rating.objects.order_by("user", "game").values_list("user", *BALANCE)
    return list(ratings), list(Seat.objects.order_by("id").values_list(*SEAT_COLUMNS))


def rebuild():
    call_command("rebuild_ratings", stdout=(out := io.StringIO()))
    return out.getvalue()


def assert_a_rebuild_changes_nothing():
    before = stored()
    assert f"{MANIACS}: done, with 0 corrected." in rebuild()
    assert stored() == before
