"""Names such as Plucky Otter 4821. Every pairing is fit for a child."""

import re
from secrets import choice, randbelow

from accounts.names import words

MOODS = (
    *("Bold", "Brave", "Breezy", "Bright", "Calm", "Cheery", "Clever", "Curious", "Dapper"),
    *("Eager", "Gentle", "Happy", "Jolly", "Keen", "Kind", "Lively", "Lucky", "Merry", "Mighty"),
    *("Nimble", "Plucky", "Quick", "Quiet", "Snappy", "Speedy", "Sunny", "Swift", "Wise", "Zippy"),
)
CREATURES = (
    *("Alpaca", "Badger", "Bison", "Dolphin", "Falcon", "Finch", "Gecko", "Hedgehog", "Heron"),
    *("Ibis", "Koala", "Lemur", "Llama", "Lynx", "Marmot", "Meerkat", "Moose", "Narwhal", "Newt"),
    *("Okapi", "Otter", "Owl", "Panda", "Pelican", "Puffin", "Quokka", "Robin", "Toucan", "Wombat"),
)
# Slang, hate symbols, and what reads as a word on a calculator.
_RUDE_NUMBER = re.compile("69|88|420|455|666|1312|7175|[58]008|8085|5417")


def generate() -> str:
    while True:
        name = f"{choice(MOODS)} {choice(CREATURES)} {1000 + randbelow(99000)}"
        if not (_RUDE_NUMBER.search(name) or words.problem(name)):
            return name
