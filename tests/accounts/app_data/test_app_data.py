import json
from functools import partial

import pytest

from accounts.models import AppValue
from tests.support.api import PASSWORD
from tests.support.threads import together

pytestmark = pytest.mark.django_db

KEY = "/me/data/tutorial"


def put(player, value, route=KEY, **headers):
    headers = {name.replace("_", "-"): text for name, text in headers.items()}
    return player.call("PUT", route, {"value": value}, headers=headers)


@pytest.mark.parametrize(
    "value", [None, False, 0, "", "<é🐒>", 1e300, 10**30, [], {"z": 1.0, "a": [None]}]
)
def test_any_json_comes_back_as_it_was_sent(ada, value):
    stored = put(ada, value)
    found = ada.get(KEY)
    assert json.dumps(found.ok()["value"]) == json.dumps(value)
    assert found.headers["ETag"] == stored.headers["ETag"] == found.json["etag"]
    assert ada.list("/me/data") == [stored.ok()] == ada.get("/me/export").ok()["app_data"]
    ada.get(KEY, headers={"If-None-Match": found.headers["ETag"]}).ok(304)


def test_a_value_is_its_accounts_alone_and_goes_with_it(ada, ben):
    mia = ada.add_child("Mia")
    put(mia, 1).ok()
    for other in (ada, ben):
        other.get(KEY).refused(404, "not_found")
        other.delete(KEY).ok(204)
    assert [each["value"] for each in ada.get(f"{mia.route}/export").ok()["app_data"]] == [1]
    ada.delete(mia.route, {"password": PASSWORD}).ok(204)
    assert not AppValue.objects.exists()


def test_a_write_from_a_stale_read_is_refused_even_with_the_same_value(ada):
    etag = put(ada, 5, If_None_Match="*").ok()["etag"]
    put(ada, 5, If_None_Match="*").refused(412, "precondition_failed")
    put(ada, 6, If_Match=etag).ok()
    put(ada, 6, If_Match=etag).refused(412, "precondition_failed")
    ada.call("DELETE", KEY, headers={"If-Match": etag}).refused(412, "precondition_failed")
    assert ada.get(KEY).ok()["value"] == 6


def test_a_deleted_value_is_not_brought_back_or_mistaken_for_its_successor(ada):
    etag = put(ada, 1).ok()["etag"]
    for _ in range(2):
        ada.call("DELETE", KEY, headers={"If-Match": etag}).ok(204)
    for condition in (etag, "*"):
        put(ada, 2, If_Match=condition).refused(412, "precondition_failed")
    put(ada, 1).ok()
    put(ada, 2, If_Match=etag).refused(412, "precondition_failed")


@pytest.mark.parametrize("spelling", ["W/{}", ' "other" , {} ', "*"])
def test_an_etag_holds_in_each_usual_spelling(ada, spelling):
    put(ada, 2, If_Match=spelling.format(put(ada, 1).ok()["etag"])).ok()


@pytest.mark.parametrize("nonsense", ["", '""', "undefined", ","])
def test_a_condition_that_names_nothing_is_no_licence_to_overwrite(ada, nonsense):
    put(ada, 1).ok()
    put(ada, 2, If_Match=nonsense).refused(412, "precondition_failed")


def test_a_write_whose_answer_was_lost_can_be_sent_again(ada):
    headers = {"If_Match": put(ada, 5).ok()["etag"], "Idempotency_Key": "tap-1"}
    assert put(ada, 6, **headers).ok() == put(ada, 6, **headers).ok()
    put(ada, 7, **headers).refused(422, "idempotency_key_reused")


def test_a_late_repeat_undoes_no_newer_write(ada):
    put(ada, 1, Idempotency_Key="first").ok()
    newer = put(ada, 2, Idempotency_Key="second").ok()
    assert put(ada, 1, Idempotency_Key="first").ok() == newer == ada.get(KEY).ok()


def test_a_value_has_up_to_16_kb_of_utf_8(ada):
    put(ada, "é" * 8191).ok()
    assert "16385" in put(ada, "é" * 8191 + "x").refused(400, "invalid", field="value")["detail"]
    for raw in (b"{}", b'{"value": [1e999]}'):
        ada.call("PUT", KEY, raw=raw).refused(400, "invalid", field="value")
    assert len(ada.get(KEY).ok()["value"]) == 8191


@pytest.mark.parametrize("key", ["a%20b", "%C3%A9", "a%00", ".hidden", "k" * 101])
def test_a_bad_key_is_named(ada, key):
    put(ada, 1, f"/me/data/{key}").refused(400, "invalid", field="key")


def test_with_100_keys_only_those_can_be_written(ada):
    AppValue.objects.bulk_create(
        AppValue(user_id=ada.id, key=f"k{n}", json="0", updated_at="2027-01-01T00:00Z")
        for n in range(99)
    )
    put(ada, 1).ok()
    put(ada, 1, "/me/data/another").refused(409, "quota_exceeded")
    put(ada, 2).ok()
    assert len(ada.list("/me/data")) == 100


@pytest.mark.django_db(transaction=True)
def test_of_devices_that_write_at_once_one_wins(ada):
    condition = {"If_None_Match": "*"}
    for _ in range(2):
        answers = together(*(partial(put, ada, n, **condition) for n in range(3)))
        [won] = [answer.json for answer in answers if answer.status != 412]
        assert ada.get(KEY).ok() == won
        condition = {"If_Match": won["etag"]}
