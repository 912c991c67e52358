"""Writes a package into a folder, over an earlier one but never over anybody's own work."""

from pathlib import Path

LISTING = ".turnpost-files"
"""Names the files that were last written, so that those of an older version can be removed."""


def require_ours(folder: Path) -> None:
    if folder.exists() and any(folder.iterdir()) and not (folder / LISTING).is_file():
        raise FileExistsError(
            f"{folder} has files that `turnpost make_sdks` did not write. Name another folder."
        )


def write(folder: Path, files: dict[str, bytes]) -> None:
    folder.mkdir(parents=True, exist_ok=True)
    listing = folder / LISTING
    before = listing.read_text("utf-8").splitlines() if listing.exists() else []
    for path in (folder / name for name in before if name not in files):
        if path.resolve().is_relative_to(folder.resolve()):
            path.unlink(missing_ok=True)
    # First, so that a run that is cut short can be repeated.
    listing.write_text("".join(f"{name}\n" for name in sorted(files)), "utf-8")
    for name, content in files.items():
        (folder / name).parent.mkdir(parents=True, exist_ok=True)
        (folder / name).write_bytes(content)
