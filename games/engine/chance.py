"""The only source of chance: shuffles and rolls that anyone can recompute from the seed."""

import hashlib
import hmac
from collections.abc import Sequence
from dataclasses import dataclass, field
from typing import TypeVar

T = TypeVar("T")

SEED_BYTES = 32


@dataclass(frozen=True)
class Chance:
    seed: bytes = field(repr=False)

    @property
    def commitment(self) -> str:
        return hashlib.sha256(self.seed).hexdigest()

    def shuffle(self, number: int, items: Sequence[T]) -> tuple[T, ...]:
        """Return the match's shuffle with this number. The first item is the top of the pile."""

        def key(index: int) -> bytes:
            return hmac.digest(self.seed, f"{number}:{index}".encode("ascii"), "sha256")

        return tuple(items[index] for index in sorted(range(len(items)), key=key))

    def roll(self, number: int, count: int, sides: int) -> tuple[int, ...]:
        """Return the match's roll with this number. Each die shows from 1 to `sides`."""
        labels = (f"roll:{number}:{index}".encode("ascii") for index in range(count))
        digests = (hmac.digest(self.seed, label, "sha256") for label in labels)
        return tuple(int.from_bytes(digest) % sides + 1 for digest in digests)
