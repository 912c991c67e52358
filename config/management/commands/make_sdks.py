import json
from argparse import ArgumentParser
from pathlib import Path
from typing import Any

from django.core.management import BaseCommand, CommandError
from drf_spectacular.generators import SchemaGenerator
from drf_spectacular.renderers import OpenApiJsonRenderer

from config.sdks import folders, packages


class Command(BaseCommand):
    help = "Write the SDKs as packages, with types for every game that is installed."
    requires_system_checks = []

    def add_arguments(self, parser: ArgumentParser) -> None:
        parser.add_argument("folder", type=Path, help="Each language gets a folder in this one.")
        parser.add_argument(
            "--language",
            action="append",
            type=lambda text: text.strip().lower(),
            choices=packages.LANGUAGES,
            help="Write only this one. It may be given again.",
        )

    def handle(self, *, folder: Path, language: list[str] | None, **options: Any) -> None:
        targets = {each: folder / each for each in language or packages.LANGUAGES}
        try:
            for target in targets.values():
                folders.require_ours(target)
            schema = SchemaGenerator().get_schema(public=True)
            openapi = json.loads(OpenApiJsonRenderer().render(schema, renderer_context={}))
            for each, target in targets.items():
                folders.write(target, packages.whole(each, openapi))
                self.stdout.write(f"Wrote {target}")
        except OSError as error:
            raise CommandError(error) from None
