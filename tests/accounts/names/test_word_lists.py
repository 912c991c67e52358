from accounts.names import words


def test_glin_profanity_still_gives_its_lists():
    # It answers with an empty list for a file that it cannot read.
    languages = {language for language, _ in words._listed()}
    assert languages >= {*words._SHORTEST, *words._INSIDE_FROM}
    assert len(languages) >= 24
