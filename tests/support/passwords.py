from accounts.sign_in.hashing import Argon2Hasher


class CheapHasher(Argon2Hasher):
    """The product's hasher at Argon2's least cost. A real server's tests pay the real one."""

    memory_cost = 8
    time_cost = 1
