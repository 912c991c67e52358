"""What a club may be called."""

import re

from django.core.exceptions import ValidationError
from django.utils.translation import gettext as _
from django.utils.translation import gettext_noop as noop

from accounts.names import words
from accounts.names.matching import tidy, validate_username
from webapi.problems import Invalid

LONGEST = 40
_MORE_PUNCTUATION = re.compile(r"[,&()!¡/º°]")
_FILTER_MESSAGES = {
    "contact_details": noop(
        "Choose another name. It looks like contact details, as seven digits in a row do."
    ),
    "abuse": noop("Choose another name. It holds a word that may offend."),
    "impersonation": noop("Choose another name. It could pass for staff or a bot."),
}


def checked(typed: str, *, field: str = "name") -> str:
    """Tidy a club's name, or refuse it."""
    if len(name := tidy(typed)) > LONGEST:
        raise Invalid.field(
            field, "max_length", _("At most {most} characters.").format(most=LONGEST)
        )
    try:
        validate_username(_MORE_PUNCTUATION.sub(" ", name))
    except ValidationError:
        message = _("A club's name is made of letters or digits, with any of . , _ - + ' & ( ) ! /")
        raise Invalid.field(field, "invalid", message) from None
    if problem := words.problem(name) or words.problem(re.sub("[!¡]", "i", name)):
        raise Invalid.field(field, problem, _(_FILTER_MESSAGES[problem]))
    return name
