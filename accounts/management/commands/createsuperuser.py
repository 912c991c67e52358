from django.contrib.auth.management.commands import createsuperuser


class Command(createsuperuser.Command):
    # Django cannot see that `username_key` makes it so, and would not ask for another name.
    username_is_unique = True
