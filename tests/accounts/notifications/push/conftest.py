from functools import cache
from unittest.mock import patch

import pytest
from cryptography.hazmat.primitives.serialization import load_pem_private_key
from httpcore2 import default_ssl_context

from tests.support.push import Apns, Fcm


@pytest.fixture(scope="module", autouse=True)
def keys_and_certificates_are_loaded_once():
    """Checking an RSA key, or reading the system's certificates, takes longer than a test."""
    with (
        patch("jwt.algorithms.load_pem_private_key", cache(load_pem_private_key)),
        patch("httpcore2.default_ssl_context", cache(default_ssl_context)),
    ):
        yield


@pytest.fixture(autouse=True)
def providers(now, configure, tmp_path):
    with Fcm() as fcm, Apns() as apns:
        configure(fcm.variables(tmp_path) | apns.variables(tmp_path))
        yield {"fcm": fcm, "apns": apns}
