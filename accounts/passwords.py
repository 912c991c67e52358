from django.contrib.auth.hashers import Argon2PasswordHasher


class Argon2Hasher(Argon2PasswordHasher):
    """Argon2id at the cost that OWASP gives. Django's default takes 100 MiB for each login."""

    memory_cost = 19 * 1024
    time_cost = 2
    parallelism = 1
