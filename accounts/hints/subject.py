from accounts.hints import revisions
from accounts.models import Revision
from turnpost.subjects import Subject

SUBJECT = Subject(
    chores=[revisions.fold_old_hints],
    erase_at_once=lambda user: Revision.objects.filter(user=user).delete(),
    not_exported={Revision: "It is a random number."},
)
