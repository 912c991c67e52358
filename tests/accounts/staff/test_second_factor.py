import base64
import re

import pytest
from django.core.management import call_command
from django_otp.oath import totp

from games.models import Match

PAGE = "second_factor/"


def enter(staff, code):
    return staff.client.post(f"/admin/{PAGE}?next=/admin/games/match/", {"code": code})


def sign_in_again(staff):
    staff.client.logout()
    staff.user.refresh_from_db()
    staff.client.force_login(staff.user)


@pytest.fixture
def set_up(now, boss):
    key, *recovery = re.findall(r"<code>(\w+)</code>", boss.html(PAGE))

    def code():
        return f"{totp(base64.b32decode(key)):06}"

    assert enter(boss, code()).url == "/admin/games/match/"
    return code, recovery


def test_the_setting_makes_it_compulsory(settings, boss, match):
    boss.html("")
    settings.TURNPOST_REQUIRE_2FA = True
    for path in ("", "games/match/", "password_change/", "auth/group/"):
        assert boss.client.get(f"/admin/{path}").url.startswith(f"/admin/{PAGE}")
    boss.act("abort", match)
    assert "Scan this" in boss.read(PAGE)
    assert not match_is_over(match)


def match_is_over(match):
    return Match.objects.get(id=match["id"]).is_over


def test_each_sign_in_needs_a_fresh_code(now, boss, set_up):
    code, recovery = set_up
    assert recovery[0] not in boss.html(PAGE)
    sign_in_again(boss)
    boss.html("", 302)
    assert recovery[0] not in boss.html(PAGE)
    assert "has been used" in enter(boss, code()).text
    assert "Wait a little" in enter(boss, code()).text
    now.shift(30)
    enter(boss, f" {code()[:3]} {code()[3:]}")
    assert "TOTP" not in boss.html("")


def test_a_recovery_code_works_once(boss, set_up):
    for status in (302, 200):
        sign_in_again(boss)
        assert enter(boss, set_up[1][0].upper()).status_code == status


def test_the_command_resets_it_and_ends_the_sessions(boss, set_up):
    call_command("reset_second_factor", " SAM")
    assert "/login/" in boss.client.get("/admin/").url
    sign_in_again(boss)
    boss.html("")
