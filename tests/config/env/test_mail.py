import pytest

from config.env import mail
from config.env.environment import Environment


@pytest.mark.parametrize(
    ("url", "port", "encryption"),
    [
        ("smtp://host", 25, None),
        ("smtp://a:b@host?tls=False&ssl=0", 25, None),
        ("smtp://a:b@host", 25, "TLS"),
        ("smtp://a:b@host:587?ssl=false&starttls=true", 587, "TLS"),
        ("smtp://a:b@host:465", 465, "SSL"),
        ("smtp://host?timeout=5", 25, None),
        ("smtp://host?tls=True", 25, "TLS"),
        ("smtp://host:587? TLS = on ", 587, "TLS"),
        ("smtp://host?ssl=TRUE", 465, "SSL"),
        ("smtp://host?EMAIL_USE_TLS=True", 587, "TLS"),
        ("smtp://host?email_use_ssl=1&email_use_tls=False", 465, "SSL"),
        ("smtp://host?EMAIL_USE_TLS=False", 25, None),
        ("smtps://host", 587, "TLS"),
        ("smtps://host:2525?tls=no", 2525, "TLS"),
        ("SMTPS://host:465", 465, "SSL"),
        ("smtps://host:465?tls=true", 465, "SSL"),
        ("smtps://host:2465?ssl=true", 2465, "SSL"),
        ("smtp+tls://a:b@host?timeout=5", 587, "TLS"),
        ("smtp+tls://host?EMAIL_USE_TLS=0", 587, "TLS"),
        ("smtp+ssl://host?tls=true", 465, "SSL"),
    ],
)
def test_a_url_chooses_the_port_and_the_encryption(url, port, encryption):
    config = mail.parse_url(url)
    used = [name for name in ("TLS", "SSL") if config.get(f"EMAIL_USE_{name}")]
    assert (config["EMAIL_PORT"], used) == (port, [encryption] if encryption else [])


@pytest.mark.parametrize(
    ("name", "value"),
    [
        ("EMAIL_URL", "smtp://ada:hunter2@host?tls=hunter2"),
        ("EMAIL_URL", "smtp://ada:hunter2@host?tls"),
        ("EMAIL_URL", "smtp://ada:hunter2@host?tls=1&ssl=1"),
        ("EMAIL_URL", "smtp://ada:hunter2@host?tls=1&tls=0"),
        ("EMAIL_URL", "smtp+tls://ada:hunter2é@host"),
        ("EMAIL_FROM", "games@-é.example"),
    ],
)
def test_a_doubtful_value_is_refused(monkeypatch, tmp_path, name, value):
    monkeypatch.setenv(name, value)
    with pytest.raises(SystemExit, match=f"^Bad {name}: ") as refusal:
        mail.settings(Environment(tmp_path / "none"), name="Turnpost")
    assert "hunter2" not in str(refusal.value)
