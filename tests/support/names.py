import re

from accounts.names.generated_names import CREATURES, MOODS


def is_generated(name):
    return bool(re.fullmatch(rf"({'|'.join(MOODS)}) ({'|'.join(CREATURES)}) \d{{4,5}}", name))
