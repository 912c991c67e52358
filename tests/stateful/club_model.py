"""What the walk believes of one club and its leagues, from the requests that succeeded."""


class Club:
    def __init__(self, shown, founder):
        self.id, self.code, self.name = shown["id"], shown["code"], shown["name"]
        self.route, self.is_open = f"/clubs/{self.id}", True
        self.leaders, self.members, self.waiting, self.leagues = [founder], [founder], [], []
        self.known_as = {}
        """By child: the club's name as their guardian saw it."""
        self.approved = {}
        """By child and clubmate: the name that the first sees."""

    @property
    def children(self):
        return [each for each in self.members if each.is_child]

    def lists_children_for(self, adult):
        return adult in self.leaders or any(child in adult.family for child in self.children)

    def take_out(self, person):
        for people in (self.leaders, self.members, self.waiting):
            if person in people:
                people.remove(person)
        self.approved = {pair: name for pair, name in self.approved.items() if person not in pair}
        self.is_open &= bool(self.leaders)
        # A closed club's leagues are cancelled, so nobody forfeits.
        for league in self.leagues if self.is_open else ():
            league.take_out(person)


class League:
    def __init__(self, shown, club):
        self.id, self.route, self.club = shown["id"], f"/leagues/{shown['id']}", club
        self.entrants, self.has_started = [], False
        self.pairs = set()
        """The ids of each two who were to play, as it started."""

    def take_out(self, person):
        if person in self.entrants:
            self.entrants.remove(person)
