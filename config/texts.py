"""Finds the texts that are marked for translation, in code, templates and the client's scripts."""

import re
from io import BytesIO
from pathlib import Path

from babel.messages import Catalog, Message
from babel.messages.extract import DEFAULT_KEYWORDS, extract
from django.utils.translation.template import templatize
from polib import POEntry

from config.env.languages import SERVER_FOLDER, package_folders
from config.settings import env

_KEYWORDS = DEFAULT_KEYWORDS | dict.fromkeys(["gettext_lazy", "gettext_noop", "noop"])
# Babel's extractor for JavaScript misses the inner text of t("{card}", { card: t("face down") }).
_IN_SCRIPT = re.compile(r'\bt\(\s*"([^"]+)"')
_PACKAGES = ("accounts", "client", "config", "games", "webapi")
_SUFFIXES = (".py", ".html", ".txt", ".js")


def for_folder(folder: Path) -> list[POEntry]:
    """List the texts that a catalogue in this folder is for. An operator's is for all of them."""
    found = Catalog()
    for path in _sources(folder.resolve()):
        if path.suffix == ".js":
            for text in _IN_SCRIPT.findall(path.read_text()):
                found.add(text)
            continue
        marked = extract("python", BytesIO(_as_python(path)), _KEYWORDS, ["Translators:"])
        for _, text, comments, context in marked:
            found.add(text, auto_comments=comments, context=context)
    return [_untranslated_entry(message) for message in found if message.id]


def _as_python(path: Path) -> bytes:
    if path.suffix == ".py":
        return path.read_bytes()
    # In brackets, a template's indentation is not taken for Python's.
    return f"({templatize(path.read_text())}\n)".encode()


def _untranslated_entry(message: Message) -> POEntry:
    singular, plural = (message.id, "") if isinstance(message.id, str) else message.id
    return POEntry(
        msgctxt=message.context,
        msgid=singular,
        msgid_plural=plural,
        comment="\n".join(message.auto_comments),
        flags=sorted(message.flags),
    )


def locale_folder(file: Path) -> Path:
    """Return the folder that holds `de.po`, or Django's `de/LC_MESSAGES/django.po`."""
    file = file.absolute()
    return file.parents[2] if file.match("*/LC_MESSAGES/django.po") else file.parent


def _sources(folder: Path) -> list[Path]:
    by_package = {each.resolve(): _files(each.resolve().parent) for each in package_folders()}
    if folder in by_package:
        return by_package[folder]
    if _is_in_a_package(folder):
        return _files(folder.parent)
    ours = [
        path for name in _PACKAGES for path in _files(SERVER_FOLDER.resolve().parents[1] / name)
    ]
    theirs = [path for paths in by_package.values() for path in paths]
    server = [path for path in ours if path not in theirs]
    return server if folder == SERVER_FOLDER.resolve() else server + theirs


def _is_in_a_package(folder: Path) -> bool:
    """Say whether it is the `locale` of a game or an app, though that is not installed."""
    operators = env.get("TURNPOST_LOCALE_DIR", Path).expanduser().resolve()
    if folder in (SERVER_FOLDER.resolve(), operators):
        return False
    return folder.name == "locale" and (folder.parent / "__init__.py").exists()


def _files(package: Path) -> list[Path]:
    return sorted(path for path in package.rglob("*") if path.suffix in _SUFFIXES)
