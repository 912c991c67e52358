// The parts of a league's screen that are printed: its club, its dates and its tables. See print.css.
import { now } from "../api.js";
import { button, h, link, panel, row } from "../dom.js";
import { day, t } from "../language.js";
import { LEAGUE_STATUSES, withAvatar } from "../words.js";

const COUNTS = { played: t("Played"), won: t("Won"), tied: t("Tied"), lost: t("Lost"), points: t("Points") };

export function heading({ status, started_at, ends_at, ended_at }, club) {
  const last = day(Math.min(Date.parse(ends_at), Date.parse(ended_at ?? ends_at)));
  const dates = started_at ? t("{first} to {last}", { first: day(started_at), last }) : t("until {day}", { day: last });
  return [
    club && h("p.club-name", {}, link(club.name, `#/club/${club.id}`)),
    h("p.soft", {}, `${LEAGUE_STATUSES[status]} · ${dates}`),
  ];
}

export function standingsPanel({ status, ended_at, standings }) {
  const groups = [...new Set(standings.map(({ group }) => group))];
  return groups.length > 0 && panel(status === "finished" ? t("Final standings") : t("Standings on {day}", { day: day(ended_at ?? now()) }),
    groups.map((number) => table(number, standings.filter(({ group }) => group === number))),
    h("p", {}, h("small", {}, t("A win gives 2 points and a tie 1. Players who are level go by their matches with each other, and then by wins."))),
    row(button(t("Print"), () => print())),
  );
}

function table(number, rows) {
  const headings = [t("Place"), t("Name"), ...Object.values(COUNTS)];
  return h("table.standings", {},
    h("caption", {}, t("Group {number}", { number })),
    h("thead", {}, h("tr", {}, headings.map((text) => h("th", { scope: "col" }, h("span", {}, text))))),
    h("tbody", {}, rows.map((each) => h("tr", {},
      h("td", {}, each.place),
      h("th", { scope: "row" }, withAvatar(each.player), each.left && h("small", {}, t("Left the league"))),
      Object.keys(COUNTS).map((name) => h("td", {}, each[name])),
    ))),
  );
}
