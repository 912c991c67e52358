"""Finds the translations: in each game's or app's folder, in ours, and in the operator's."""

from importlib.util import find_spec
from pathlib import Path

from config.env import operator
from games.rules import all_games, folder_of
from webapi.i18n import catalogs, language_tags

SERVER_FOLDER = Path(__file__).parents[1] / "locale"


def package_folders() -> list[Path]:
    """Return the `locale` folder of each game, and of each app that an operator has installed."""
    specs = map(find_spec, operator.apps())
    apps = [Path(spec.origin).parent for spec in specs if spec and spec.origin]
    return [folder / "locale" for folder in (*map(folder_of, all_games().values()), *apps)]


def find_catalogs(operators_folder: str) -> dict[str, list[catalogs.Compiled]]:
    """Compile the files of each language on offer. A later file's text wins."""
    own = _po_files_in(Path(operators_folder).expanduser().resolve()) if operators_folder else []
    compiled = {path: catalogs.compiled(path) for path in own}
    offering = [*_po_files_in(SERVER_FOLDER), *own]
    theirs = [
        path for folder in package_folders() if folder.is_dir() for path in _po_files_in(folder)
    ]
    files = {
        code: _for_language(code, [*theirs, *offering])
        for code in dict.fromkeys(["en", *sorted(map(catalogs.language_of, offering))])
    }
    try:
        for path in sorted(set().union(*files.values()) - set(own)):
            compiled[path] = catalogs.compiled(path)
    except ValueError as error:
        raise SystemExit(f"Bad translations: {error}") from None  # No setting is to blame.
    return {code: [compiled[path] for path in paths] for code, paths in files.items()}


def _po_files_in(folder: Path) -> list[Path]:
    flat = (path for path in folder.iterdir() if path.suffix == ".po" and path.name[0] != ".")
    return sorted([*flat, *folder.glob("*/LC_MESSAGES/django.po")])


def _for_language(code: str, files: list[Path]) -> list[Path]:
    suited = [path for path in files if language_tags.covers(catalogs.language_of(path), code)]
    return sorted(suited, key=lambda path: language_tags.narrowness(catalogs.language_of(path)))
