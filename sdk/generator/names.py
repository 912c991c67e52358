"""Names and comments, as the languages write them."""

import re
import textwrap
from collections import Counter, defaultdict
from collections.abc import Collection
from typing import NamedTuple

RENAMED = {
    "View": "GameView",
    "Action": "GameAction",
    "Event": "GameEvent",
    "Options": "GameOptions",
    "Orders": "GameOrders",
    "Record": "GameRecord",
    "Notification": "Notice",
}
"""New names for the schemas that share theirs with a type of Flutter, Android or the DOM."""


class EnumUse(NamedTuple):
    model: str
    field: str
    game: str
    values: frozenset[str]


def of_model(schema_name: str) -> str:
    return RENAMED.get(schema_name, schema_name)


def of_enums(uses: Collection[EnumUse], *, taken: Collection[str]) -> dict[EnumUse, str]:
    """Name the enums, which the document does not. Models that list the same values share one."""
    groups = defaultdict(list)
    for use in uses:
        groups[use.game, use.values].append(use)
    names = {}
    for (game, _), group in groups.items():
        models = sorted({use.model for use in group}, key=lambda name: (len(name), name))
        usual = Counter(use.field for use in group).most_common(1)[0][0]
        for use in group:
            if len(models) == 1:
                name = use.model + pascal(use.field)
            else:
                name = (pascal(game) or models[0]) + pascal(usual)
            names[use] = f"{name}Value" if name in taken else name
    return names


def pascal(text: str) -> str:
    return "".join(word[0].upper() + word[1:] for word in re.findall(r"[A-Za-z0-9]+", text))


def camel(text: str, reserved: Collection[str] = ()) -> str:
    name = pascal(text)
    name = f"n{name}" if name[0].isdigit() else name[0].lower() + name[1:]
    return f"{name}Value" if name in reserved else name


def line_comment(text: str, indent: str = "") -> list[str]:
    return [f"{indent}/// {line}" for line in textwrap.wrap(" ".join(text.split()), 90)]


def block_comment(text: str, indent: str = "") -> list[str]:
    lines = textwrap.wrap(" ".join(text.replace("*/", "* /").replace("/*", "/ *").split()), 88)
    if len(lines) < 2:
        return [f"{indent}/** {line} */" for line in lines]
    return [f"{indent}/**", *(f"{indent} * {line}" for line in lines), f"{indent} */"]
