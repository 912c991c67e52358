"""Names and writes the files of backups."""

import os
import tempfile
import time
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path

from django.core.management import CommandError
from django.utils import timezone


def dated(folder: Path, prefix: str, suffix: str) -> Path:
    """Find an unused name with the time in UTC, so that names sort from oldest to newest."""
    while (file := folder / f"{prefix}-{timezone.now():%Y-%m-%dT%H%M%SZ}{suffix}").exists():
        time.sleep(0.2)
    return file


@contextmanager
def draft_in(folder: Path) -> Iterator[Path]:
    """Give an empty file that only its owner can read. It is removed unless it was renamed."""
    descriptor, name = tempfile.mkstemp(dir=folder, prefix=".turnpost-", suffix=".partial")
    os.close(descriptor)
    try:
        yield Path(name)
    finally:
        Path(name).unlink(missing_ok=True)


@contextmanager
def created(file: Path) -> Iterator[Path]:
    """Give a draft that becomes `file` once it is whole, so that half a backup never has a name."""
    if os.path.lexists(file):
        raise CommandError(f"Cannot create {file}: it exists already.")
    try:
        with draft_in(file.parent) as draft:
            yield draft
            move(draft, file)
    except OSError as error:
        raise CommandError(f"Cannot create {file}: {error.strerror}.") from None


def move(draft: Path, file: Path) -> None:
    """Rename a file so that a power cut leaves it whole under one name or the other."""
    _sync(draft)
    draft.replace(file)
    _sync(file.parent)


def _sync(path: Path) -> None:
    descriptor = os.open(path, os.O_RDONLY)
    try:
        os.fsync(descriptor)
    finally:
        os.close(descriptor)
