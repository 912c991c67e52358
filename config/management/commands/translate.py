import re
import tomllib
from argparse import ArgumentParser
from collections.abc import Iterator
from pathlib import Path
from typing import Any

from django.core.management import BaseCommand, CommandError
from django.utils import timezone
from polib import POEntry, POFile

from config import texts
from webapi.i18n import catalogs, po_files


class Command(BaseCommand):
    help = "Make or update .po files, such as fr.po, with every text that can be translated."
    requires_system_checks = []

    def add_arguments(self, parser: ArgumentParser) -> None:
        parser.add_argument("files", type=Path, nargs="+")
        parser.add_argument(
            "--check", action="store_true", help="Change nothing, and fail if a text is missing."
        )

    def handle(self, *, files: list[Path], check: bool, **options: Any) -> None:
        try:
            if check:
                if problems := [f"{path}: {each}" for path in files for each in _problems(path)]:
                    raise CommandError("\n".join(problems))
            else:
                for path in files:
                    self.stdout.write(f"{path}: {_update(path)} to translate.")
        except (ValueError, OSError) as error:
            raise CommandError(error) from None


def _update(path: Path) -> int:
    """Bring a file up to date, and count the texts that have no translation."""
    file = po_files.read(path) if path.exists() else _empty(path)
    folder = texts.locale_folder(path)
    if not path.exists() and folder.name != "locale":
        _refuse_inside_a_package(folder)
    if not folder.exists():
        _check_new(folder)
    _merge(path, file)
    path.parent.mkdir(parents=True, exist_ok=True)
    po_files.write(path, file)
    return len(_missing(file))


def _refuse_inside_a_package(folder: Path) -> None:
    for package in (folder, folder.parent):
        if (package / "__init__.py").exists():
            raise ValueError(f"A package's texts belong in {package / 'locale'}.")


def _check_new(folder: Path) -> None:
    """Refuse a new folder in the wrong place, where it would get all of the server's texts."""
    if not folder.parent.is_dir():
        raise ValueError(f"There is no folder {folder.parent}. Check the path.")
    project = folder.parent / "pyproject.toml"
    declared = tomllib.loads(project.read_text()).get("project", {}) if project.exists() else {}
    for group in ("turnpost.games", "turnpost.apps"):
        for target in declared.get("entry-points", {}).get(group, {}).values():
            package = re.split("[.:]", target)[0]
            raise ValueError(
                f"The texts of {package} belong in the package itself, as in "
                f"{package}/locale/de.po. For all of the server's texts, make {folder} first."
            )


def _empty(path: Path) -> POFile:
    file = POFile(wrapwidth=0)
    file.metadata = {
        "Project-Id-Version": "Turnpost",
        "PO-Revision-Date": f"{timezone.now():%Y-%m-%d %H:%M%z}",
        "Last-Translator": "none",
        "Language-Team": "none",
        "Language": str(catalogs.locale_of(path)),
        "MIME-Version": "1.0",
        "Content-Transfer-Encoding": "8bit",
    }
    return file


def _merge(path: Path, file: POFile) -> None:
    """Put today's texts in order. A translation whose text is gone is kept, as obsolete."""
    rule = catalogs.plural_rule(path, file)
    file.metadata = {k: v for k, v in file.metadata.items() if k.lower() != "plural-forms"}
    file.metadata["Plural-Forms"] = rule.header
    # If a text is there twice, the entry that is in use counts.
    best = {entry.msgid_with_context: entry for entry in sorted(file, key=_usefulness)}
    current = [
        _updated(best.get(text.msgid_with_context, text), text, plurals=rule.forms)
        for text in texts.for_folder(texts.locale_folder(path))
    ]
    kept = {(entry.msgid_with_context, *_translations(entry)) for entry in current}
    unused = [
        entry
        for entry in file
        if _translations(entry) and (entry.msgid_with_context, *_translations(entry)) not in kept
    ]
    for entry in unused:
        entry.obsolete = True
    file[:] = [*current, *unused]


def _usefulness(entry: POEntry) -> tuple[bool, ...]:
    return bool(_translations(entry)), not entry.obsolete, not entry.fuzzy


def _translations(entry: POEntry) -> list[str]:
    return [words for words in catalogs.forms(entry).values() if words]


def _updated(entry: POEntry, text: POEntry, *, plurals: int) -> POEntry:
    forms = catalogs.forms(entry)
    has_changed = entry.msgid_plural != text.msgid_plural and _translations(entry)
    flags = [*(["fuzzy"] if has_changed else []), *entry.flags, *text.flags]
    entry.flags, entry.obsolete = list(dict.fromkeys(flags)), False
    entry.comment, entry.msgid_plural = text.comment, text.msgid_plural
    if text.msgid_plural:
        filled = {form: words for form, words in forms.items() if words}
        entry.msgstr, entry.msgstr_plural = "", dict.fromkeys(range(plurals), "") | filled
    else:
        entry.msgstr, entry.msgstr_plural = forms.get(0, ""), {}
    return entry


def _problems(path: Path) -> Iterator[str]:
    yield from catalogs.mistakes(path, file := po_files.read(path))
    _merge(path, file)
    yield from (f"{text!r} is not translated" for text in _missing(file))
    yield from (f"{entry.msgid!r} is no longer used" for entry in file.obsolete_entries())


def _missing(file: POFile) -> list[str]:
    return [entry.msgid for entry in file if not entry.obsolete and not entry.translated()]
