import random
import re

from accounts.names import generated_names


def test_no_generated_name_is_rude(monkeypatch, settings):
    luck = random.Random(0)
    monkeypatch.setattr(generated_names, "choice", luck.choice)
    monkeypatch.setattr(generated_names, "randbelow", luck.randrange)
    settings.TURNPOST_BLOCKED_WORDS = ["otter"]
    assert (
        re.findall("Otter|69|420|1488|8008", str([generated_names.generate() for _ in range(2000)]))
        == []
    )
