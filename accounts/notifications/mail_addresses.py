"""An e-mail address, as a mail server takes it."""

import idna


def with_ascii_domain(address: str) -> str:
    """Encode the domain by IDNA 2008. Django's IDNA 2003 turns straße.example into strasse."""
    name, _, domain = address.rpartition("@")
    if domain.isascii():
        return address
    try:
        return f"{name}@{idna.encode(domain, uts46=True).decode()}"
    except idna.IDNAError:
        raise ValueError("what follows the @ is not a valid domain name") from None
