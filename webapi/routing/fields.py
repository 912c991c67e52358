"""DRF fields that take only the right JSON type, and forgive case and stray spaces."""

import re
from datetime import datetime, time
from itertools import islice
from typing import Any, TypeAlias
from uuid import UUID

from rest_framework import serializers
from rest_framework.exceptions import ErrorDetail, ValidationError

AnyField: TypeAlias = serializers.Field[Any, Any, Any, Any]

MAX_ERRORS = 20
MAX_ITEMS = 1000
"""The most items in a list that has no limit of its own."""

_TIME_OF_DAY = re.compile(r"([01]?[0-9]|2[0-3]|24(?=:00)):([0-5][0-9])(?::00)?")


class Object(AnyField):
    """An object with these members. A `Serializer` would drop unknown ones, and costs more."""

    default_error_messages = {"invalid": "Expected a JSON object."}

    def __init__(self, members: dict[str, AnyField], **options: Any) -> None:
        super().__init__(**options)
        self.members = members

    def to_internal_value(self, data: Any) -> dict[str, Any]:
        if not isinstance(data, dict):
            self.fail("invalid")
        valid: dict[str, Any] = {}
        errors: dict[str, Any] = {}
        if not data.keys() <= self.members.keys():
            known = f"Expected: {', '.join(self.members)}." if self.members else "Expected none."
            for name in islice((name for name in data if name not in self.members), MAX_ERRORS):
                errors[name] = [ErrorDetail(f"Unknown field. {known}", "unknown")]
        for name, member in self.members.items():
            given = data.get(name, serializers.empty)
            # Generated clients send null for an optional field that was left out.
            is_left_out = given is serializers.empty or (given is None and not member.allow_null)
            if member.required or not is_left_out:
                try:
                    valid[name] = member.run_validation(given)
                except ValidationError as error:
                    errors[name] = error.detail
        if errors:
            raise ValidationError(errors)
        return valid


class Unchecked(AnyField):
    """Any value, for an operation that validates it later."""

    def to_internal_value(self, data: Any) -> Any:
        return data


class Integer(serializers.IntegerField):
    def to_internal_value(self, data: Any) -> int:
        # Some clients write every number as a float. None writes one as `true` or in quotes.
        if type(data) is not int and not (type(data) is float and data.is_integer()):
            self.fail("invalid")
        return int(data)


class Boolean(serializers.BooleanField):
    def to_internal_value(self, data: Any) -> bool:
        if not isinstance(data, bool):
            self.fail("invalid")
        return data


class Text(serializers.CharField):
    def to_internal_value(self, data: Any) -> str:
        if not isinstance(data, str):
            self.fail("invalid")
        return data


class Choice(serializers.ChoiceField):
    """One of some values, whatever its case or surrounding spaces."""

    def to_internal_value(self, data: Any) -> Any:
        if type(data) is str and data in self.choices:
            return data  # Two choices may differ in case alone.
        for choice in self.choices:
            if type(data) is type(choice) and str(data).strip().lower() == str(choice).lower():
                return choice
        message = f"Expected one of: {', '.join(map(str, self.choices))}."
        raise ValidationError(message, "invalid_choice")


class List(serializers.ListField):
    """A list whose length is checked before its items, which cost far more to read."""

    def to_internal_value(self, data: Any) -> list[Any]:
        most = MAX_ITEMS if self.max_length is None else self.max_length
        if isinstance(data, list) and len(data) > most:
            self.fail("max_length", max_length=most)
        return super().to_internal_value(data)


class AllOrSome(List):
    """A list, or true for all and false for none."""

    def to_internal_value(self, data: Any) -> Any:
        return data if isinstance(data, bool) else super().to_internal_value(data)


class Choices(serializers.CharField):
    """Any of some values, between commas."""

    def __init__(self, choices: list[str], **options: Any) -> None:
        super().__init__(help_text=f"Any of {', '.join(choices)}, between commas.", **options)
        self._item = Choice(choices)

    def run_validation(self, data: Any = serializers.empty) -> Any:
        if isinstance(data, str) and data.count(",") >= MAX_ITEMS:
            raise ValidationError(f"Expected at most {MAX_ITEMS} values.", "max_length")
        return [self._item.run_validation(each) for each in super().run_validation(data).split(",")]


class Mapping(serializers.DictField):
    """An object whose keys are among some choices."""

    default_error_messages = {"not_a_dict": "Expected a JSON object."}

    def __init__(self, *, keys: Choice, **options: Any) -> None:
        super().__init__(**options)
        self.keys = keys

    def to_internal_value(self, data: Any) -> dict[Any, Any]:
        keys = {}
        for key in data if isinstance(data, dict) else ():
            try:
                keys[key] = self.keys.run_validation(key)
            except ValidationError as error:
                raise ValidationError({key: error.detail}) from None
        return {keys[key]: value for key, value in super().to_internal_value(data).items()}


class Id(serializers.UUIDField):
    def to_internal_value(self, data: Any) -> UUID:
        return super().to_internal_value(data.strip() if isinstance(data, str) else "")


class Instant(serializers.DateTimeField):
    default_error_messages = {
        "invalid": "Expected a time with its zone, as in 2027-08-01T09:00:00Z."
    }

    def to_internal_value(self, data: Any) -> datetime:
        return super().to_internal_value(data.strip().upper() if isinstance(data, str) else "")

    def enforce_timezone(self, value: datetime) -> datetime:
        if value.tzinfo is None:
            self.fail("invalid")
        return super().enforce_timezone(value)


class TimeOfDay(serializers.TimeField):
    default_error_messages = {"invalid": "Expected hours and minutes with no zone, as in 22:30."}

    def to_internal_value(self, data: Any) -> time:
        found = _TIME_OF_DAY.fullmatch(data.strip()) if isinstance(data, str) else None
        if found is None:
            self.fail("invalid")
        return time(int(found[1]) % 24, int(found[2]))
