"""The tables that refer to a user, and what erasure leaves in them."""

from django.apps import apps

from accounts.models import User
from games.players import deletion
from games.scheduler import catch_ups
from turnpost import subjects


def columns_that_refer_to_a_user():
    found = {
        model: [field.name for field in model._meta.fields if field.related_model is User]
        for model in apps.get_models(include_auto_created=True)
    }
    return {model: names for model, names in found.items() if names}


def kept():
    return {model for subject in subjects.installed() for model in subject.not_erased}


def assert_erasure_leaves_only_what_subjects_keep(now):
    """For a database with rows in every table."""
    people = list(User.objects.filter(is_bot=False).values_list("id", flat=True))
    for user_id in people:
        deletion.erase(user_id)
    now.shift(3600)
    for user_id in people:
        catch_ups.finish_due(user_id)
    left = {
        model
        for model, names in columns_that_refer_to_a_user().items()
        if any(model.objects.filter(**{f"{name}__in": people}).exists() for name in names)
    }
    assert left - kept() == set()
