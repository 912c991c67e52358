from games.engine.contract import Pace, Preset
from games.engine.language import noop
from games.rules.too_many_monkeys.orders import Orders
from games.rules.too_many_monkeys.table import Options

PRESETS = (
    Preset(
        slug="standard",
        name=noop("Standard"),
        options=Options(),
        orders=Orders(draw="always", swap_wild="always"),
        pace={2: Pace(5, 3), 3: Pace(19, 12), 4: Pace(35, 21), 5: Pace(53, 32), 6: Pace(71, 43)},
    ),
    Preset(
        slug="short",
        name=noop("Short"),
        options=Options(row_size=5),
        orders=Orders(
            draw="always", swap_wild="always", rummage="auto", give_skip="leader", disturb="leader"
        ),
        pace={2: Pace(3, 2), 3: Pace(6, 3), 4: Pace(10, 6), 5: Pace(14, 8), 6: Pace(19, 11)},
    ),
)
