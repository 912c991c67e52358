"""Finds the translations: in each game's folder, in ours, and in the operator's."""

from pathlib import Path

from games.rules import all_games, folder_of
from webapi.i18n import catalogs, language_tags

SERVER_FOLDER = Path(__file__).parents[1] / "locale"


def game_folders() -> list[Path]:
    return [folder_of(game) / "locale" for game in all_games().values()]


def find_catalogs(operators_folder: str) -> dict[str, list[catalogs.Compiled]]:
    """Compile the files of each language on offer. A later file's text wins."""
    own = _po_files_in(Path(operators_folder).expanduser().resolve()) if operators_folder else []
    compiled = {path: catalogs.compiled(path) for path in own}
    offering = [*_po_files_in(SERVER_FOLDER), *own]
    of_games = [
        path for folder in game_folders() if folder.is_dir() for path in _po_files_in(folder)
    ]
    files = {
        code: _for_language(code, [*of_games, *offering])
        for code in dict.fromkeys(["en", *sorted(map(catalogs.language_of, offering))])
    }
    try:
        for path in sorted(set().union(*files.values()) - set(own)):
            compiled[path] = catalogs.compiled(path)
    except ValueError as error:
        raise SystemExit(f"Bad translations: {error}") from None  # No setting is to blame.
    return {code: [compiled[path] for path in paths] for code, paths in files.items()}


def _po_files_in(folder: Path) -> list[Path]:
    return sorted(path for path in folder.iterdir() if path.suffix == ".po" and path.name[0] != ".")


def _for_language(code: str, files: list[Path]) -> list[Path]:
    suited = [path for path in files if language_tags.covers(catalogs.language_of(path), code)]
    return sorted(suited, key=lambda path: language_tags.narrowness(catalogs.language_of(path)))
