from games.engine.contract import Pace, Preset
from games.engine.language import noop
from games.rules.animal_maniacs.orders import Orders
from games.rules.animal_maniacs.table import Options

PRESETS = (
    Preset(
        slug="standard",
        name=noop("Standard"),
        options=Options(),
        orders=Orders(defend="highest"),
        pace={2: Pace(60, 38), 3: Pace(64, 38), 4: Pace(120, 70), 5: Pace(150, 87)},
    ),
    Preset(
        slug="short",
        name=noop("Short"),
        options=Options(triplets_to_win=1, turns_each=5),
        orders=Orders(defend="highest"),
        pace={2: Pace(10, 6), 3: Pace(15, 8), 4: Pace(20, 10), 5: Pace(20, 11)},
    ),
)
