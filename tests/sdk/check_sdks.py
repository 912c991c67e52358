"""Each SDK runs its README's example, and an app that plays both games."""

import re

from harness.programs import ROOT
from harness.servers import Turnpost
from tests.sdk.bad_network import BadNetwork
from tests.sdk.builds import run


def follow_the_guide(builds, server, before=""):
    app = builds("dart").folder
    guide = (ROOT / "docs/building-an-app.md").read_text()
    lines = [
        "import 'dart:io';",
        "import 'package:turnpost/io.dart';",
        "import 'package:turnpost/turnpost.dart';",
        "void showSignIn() { print('Sign in'); exit(0); }",
        f"void main() async {{ const url = '{server.url}'; final store = MemoryStore(); {before}",
        *re.findall(r"```dart\n(.*?)```", guide, re.DOTALL),
        "await home.cancel(); await sending.cancel(); transport.close(); }",
    ]
    (app / "guide.dart").write_text("\n".join(lines))
    return run("dart", "run", "guide.dart", cwd=app)


def test_the_guide_to_building_an_app_plays_a_match(builds, folder):
    with Turnpost(folder) as server:
        said = follow_the_guide(builds, server)

    # The deal decides whether it is a win, a loss or a tie.
    assert re.search("die Partie gewonnen|gewann die Partie|teilst dir den ersten Platz", said)


def test_the_guide_makes_no_guest_after_a_revoked_token(builds, folder):
    last_launch = """
        final earlier = Turnpost(url, transport: IoTransport(), tokens: store);
        await earlier.setToken('revoked');
        await earlier.getMe().then((_) {}, onError: (_) {});
    """
    with Turnpost(folder) as server:
        assert follow_the_guide(builds, server, last_launch) == "Sign in\n"


def test_an_app_works_on_a_bad_network_against_a_later_server(build, folder, tmp_path):
    with Turnpost(folder) as server, BadNetwork(server) as network:
        example = ["env", f"SERVER={server.url}", *build.example]
        assert run(*example, cwd=build.folder) == "Played move 2\n"
        said = run(*build.app, network.url, tmp_path / "stored", cwd=build.folder)
        users = "from accounts.models import User; print(User.objects.filter(is_guest=1).count())"
        guests = server.run("turnpost", "shell", "-v0", "-c", users).stdout

    assert said.splitlines() == [
        "animal-maniacs: finished, by_height, zoos 2, every move once, confetti red",
        "too-many-monkeys: finished, by_height, rows 2, every move once, confetti red",
        "matches, a page each: 2",
        "preferences: Europe/Paris, quiet from 22:00",
        "preferences: Europe/Paris, quiet from null",
        "problem: invalid seat_count",
        "not sent again: no answer",
        "invited: true",
        "invited, by polling: true",
        "after a restart: too late, stale_version; left for another account: 1",
        "league: active, places 1 1",
        "unknown game: chess",
        "a dead token is forgotten: true",
    ]
    assert guests == "4\n"  # The example's, and the app's three.
    assert network.seen["POST /me/friend_code"] == 1
    assert network.seen["an action that did not go back as it came"] == 0
    assert network.seen["an unknown action"] > 0
    assert network.seen[304] > 0
    # Each of two players opens a stream for each game, and again after the restart.
    assert network.seen["GET /me/events"] >= 6
