import keyword
import re
import shutil
import sys
import unicodedata
from argparse import ArgumentParser
from importlib.metadata import distributions
from importlib.util import find_spec
from pathlib import Path
from typing import Any

from django.core.management import CommandError
from django.core.management.templates import TemplateCommand
from django.utils.text import slugify

from games.rules import all_games

TEMPLATE = Path(__file__).parents[1] / "game_template"
LONGEST_NAME = 40
PUNCTUATION = "-_'’!?&,.:"  # noqa: RUF001


class Command(TemplateCommand):
    help = "Write a small, working game into a new folder, for you to change into your own."
    # With this ending, no tool takes a template for code or settings of ours.
    rewrite_template_suffixes = (("-tpl", ""),)

    def add_arguments(self, parser: ArgumentParser) -> None:
        parser.add_argument("name", nargs="+", help='what people call it, such as "Sealed Bids"')

    def handle(self, *, name: list[str], verbosity: int, **options: Any) -> None:  # type: ignore[override]
        title = _title(" ".join(name))
        slug = _slug(title)
        package, folder = slug.replace("-", "_"), Path(slug)
        if folder.exists() or folder.is_symlink():
            raise CommandError(f"./{slug} exists already. Move it, or choose another name.")
        if clash := _clash(slug, package):
            raise CommandError(f"{clash}. Choose another name.")
        try:
            folder.mkdir()
        except OSError as error:
            raise CommandError(f"./{slug} cannot be made: {error.strerror}.") from None
        try:
            super().handle(
                "game",
                package,
                slug,
                template=str(TEMPLATE),
                extensions=["py", "js", "md", "toml"],
                files=[],
                verbosity=verbosity,
                title=title,
                slug=slug,
            )
        except BaseException:
            shutil.rmtree(folder)  # Half a game would stand in the way of the next try.
            raise
        self.stdout.write(
            f"{title} is in ./{slug}. To test it and play it:\n\n"
            f"    pip install --editable ./{slug} pytest\n"
            f"    pytest {slug}\n"
            f"    turnpost try_game {slug} --people 1\n\n"
            "Then restart `turnpost serve`, and open /play."
        )

    def validate_name(self, name: str, name_or_dir: str = "name") -> None:
        """`_clash` has done this. By now, Python could take the new folder for a module."""


def _title(typed: str) -> str:
    """Return the name that players see. One that is typed as a slug gets spaces and capitals."""
    title = " ".join(unicodedata.normalize("NFKC", typed).split())
    for character in title:
        if not (character.isalnum() or character in f" {PUNCTUATION}"):
            raise CommandError(
                f"A name cannot have {character!r}. Use letters, digits, spaces and {PUNCTUATION}"
            )
    if len(title) > LONGEST_NAME:
        raise CommandError(f"A name has at most {LONGEST_NAME} characters.")
    if re.fullmatch(r"[\w-]+", title) and title.islower():
        return " ".join(re.sub("[-_]", " ", title).title().split())
    return title


def _slug(title: str) -> str:
    later = "The `name` in rules.py, which players see, can be changed to anything afterwards."
    for character in title:
        if character.isalnum() and not slugify(character.casefold()):
            raise CommandError(f"A package cannot be named with {character!r}. Use a to z. {later}")
    slug = slugify(re.sub("[_&,.:]", " ", title.casefold()))
    if not slug[:1].isalpha():
        raise CommandError(f"The name must begin with a letter, as a package's does. {later}")
    if len(slug) > LONGEST_NAME:
        raise CommandError(f"A slug has at most {LONGEST_NAME} characters, and {slug} has more.")
    return slug


def _clash(slug: str, package: str) -> str | None:
    """Say what has this name already, and would hide the game or be replaced by it."""
    if package in (each.replace("-", "_") for each in all_games()):
        return f"A game with the slug {slug} is installed already"
    if keyword.iskeyword(package):
        return f"{package} is a keyword of Python, so no package can have that name"
    if package in (*sys.stdlib_module_names, "tests") or find_spec(package):
        return f"{package} is the name of a Python module already"
    if any(distributions(name=slug)):
        return f"A package named {slug} is installed, and pip would replace it with the game"
    return None
