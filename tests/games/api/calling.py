"""Ways to make many calls in one scene, each of which is rolled back."""

from django.apps import apps
from django.db import transaction

from games.players import deletion


def call_and_undo(caller, *request):
    with transaction.atomic():
        answer = caller.call(*request)
        transaction.set_rollback(True)
    return answer


class Race:
    """Deletes an account in the middle of a request, and notes what is written afterwards."""

    def __init__(self, monkeypatch, owner, name):
        """The account goes just after this function has returned."""
        self.raced, self.written = [], set()
        """The routes that met the deletion, and each with any model that it then changed."""
        find = getattr(owner, name)

        def racing(*arguments):
            found = find(*arguments)
            deletion.erase(self._going)
            self._after_deletion = _stored()
            return found

        monkeypatch.setattr(owner, name, racing)

    def run(self, route, caller, request, *, going):
        self._going, self._after_deletion = going, None
        with transaction.atomic():
            assert caller.call(*request).status < 500, route
            if self._after_deletion:
                self.raced.append(route)
                changed = (m for m, rows in _stored().items() if rows != self._after_deletion[m])
                self.written |= {(route, model) for model in changed}
            transaction.set_rollback(True)


def _stored():
    return {model.__name__: list(model.objects.values()) for model in apps.get_models()}
