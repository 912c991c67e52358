import pytest


@pytest.mark.parametrize("path", ["/api/v1/games", "/play/texts"])
@pytest.mark.parametrize(
    ("accepted", "expected"),
    [
        ("gzip, deflate, br", "gzip"),
        ("br;q=1.0, gzip; q=0.001", "gzip"),
        ("gzip;q=0", None),
        ("*, gzip ; Q=0.000", None),
        ("identity", None),
    ],
)
def test_gzip_is_sent_only_if_it_is_accepted(client, path, accepted, expected):
    answer = client.get(path, headers={"Accept-Encoding": accepted, "Accept-Language": "de"})
    assert (answer.status_code, answer.get("Content-Encoding")) == (200, expected)
    assert "Accept-Encoding" in answer["Vary"]
