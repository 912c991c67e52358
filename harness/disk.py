"""A small disk that can really be filled."""

import errno
import shutil
import subprocess
import tempfile
from functools import cache
from pathlib import Path
from typing import Self


class Disk:
    """A tmpfs that is mounted on `path` for a `with` block. See `can_mount`."""

    def __enter__(self) -> Self:
        self.path = Path(tempfile.mkdtemp(prefix="turnpost-disk-"))
        mount = ["mount", "-t", "tmpfs", "-o", "size=128m", "turnpost", str(self.path)]
        try:
            subprocess.run(mount, check=True, capture_output=True)
        except BaseException:
            self.path.rmdir()
            raise
        return self

    def __exit__(self, *error: object) -> None:
        subprocess.run(["umount", "--lazy", self.path], check=True)
        self.path.rmdir()

    def take(self, folder: Path) -> None:
        """Move a folder onto the disk, with its owner, and leave a link in its place."""
        subprocess.run(["cp", "-Rp", folder, self.path], check=True)
        shutil.rmtree(folder)
        folder.symlink_to(self.path / folder.name)

    def fill(self) -> None:
        """Take all the room that is free now."""
        with (self.path / "filler").open("ab", buffering=0) as filler:
            try:
                while True:
                    filler.write(bytes(2**20))
            except OSError as error:
                if error.errno != errno.ENOSPC:
                    raise

    def free(self) -> None:
        (self.path / "filler").unlink()


@cache
def can_mount() -> bool:
    """Whether we may mount a tmpfs. That takes Linux and root, and a container may still refuse."""
    try:
        with Disk():
            return True
    except (OSError, subprocess.CalledProcessError):
        return False
