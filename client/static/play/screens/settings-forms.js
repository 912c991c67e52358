// The forms for somebody's preferences: the user's own, or a child's. `prefer` saves a change.
import { api } from "../api.js";
import { button, checkbox, field, form, h, input, redraw, row, select } from "../dom.js";
import { moment, span, t } from "../language.js";
import { save, saveButton, server } from "../parts.js";
import { mayPlayInPublic } from "../people.js";
import { words } from "../words.js";

const KINDS = {
  your_turn: t("Your turn"), reminder: t("Time is running out"), timed_out: t("Your time ran out"), nudge: t("You are nudged"),
  match_started: t("A match starts"), match_finished: t("A match ends"), vacation_ended: t("Your vacation ends"),
  lobby_expired: t("A table never filled"), invited: t("You are invited"), invitation_declined: t("An invitation is declined"),
  removed: t("You are removed from a table"), staff_action: t("Staff step in"), pause_proposed: t("A pause is proposed"),
  match_paused: t("A match is paused"), pause_ending: t("A pause is about to end"), match_resumed: t("A match goes on"),
  call_off_proposed: t("Somebody wants to call a match off"),
  friend_added: t("A friend is added"), lobby_merged: t("Your table joins another"),
  club: t("Something changes in a club"), league_opened: t("A league opens"), league_started: t("A league starts"), league_finished: t("A league ends"),
};
const GUARDIANS_KINDS = {
  friend_request: t("Somebody asks to be your child's friend"), family: t("Your family changes"), childs_reminder: t("Your child's time is running out"),
  club_request: t("Somebody asks to join your club"), clubmate: t("A child joins your child's club"),
};
const MEDIUMS = { email: t("E-mail"), push: t("Push, in the app") };
const REMINDERS = [25, 50, 75, 90];

export function zonePicker({ time_zone: saved }, prefer, { isLocked = false } = {}) {
  const zones = new Set([saved, Intl.DateTimeFormat().resolvedOptions().timeZone, ...Intl.supportedValuesOf("timeZone")]);
  const picker = select("zone", [...zones].map((zone) => [zone, zone.replaceAll("_", " ")]), saved);
  picker.onchange = () => prefer({ time_zone: picker.value });
  picker.disabled = isLocked;
  return field(t("Time zone"), picker, isLocked ? t("Your grown-up set this.") : t("For quiet hours, and the times in mail."));
}

/** A medium or a kind that is not offered keeps whatever was chosen for it. */
export async function notificationsForm(user, { channels, email, reminders, digest_at }, prefer) {
  const { sends_mail, push_by } = await server();
  const mediums = [sends_mail && !user.guardian && "email", push_by.length > 0 && "push"].filter(Boolean);
  const isOffered = ([kind]) => !(kind in GUARDIANS_KINDS && (user.guardian || user.guest));
  const chosen = Object.fromEntries(Object.entries(channels).map(([kind, by]) => [kind, new Set(by)]));
  const points = new Set(reminders);
  // Only these are sent, so that the rest keep following the server's defaults.
  const touched = new Set();
  const tick = (set, value, props) => checkbox("", set.has(value), {
    ...props,
    onchange({ target }) {
      touched.add(set);
      if (target.checked) set.add(value);
      else set.delete(value);
    },
  });
  const kindRow = ([kind, by], name = KINDS[kind] ?? GUARDIANS_KINDS[kind] ?? words(kind)) => h("tr", {},
    h("th", { scope: "row" }, name),
    mediums.map((medium) => h("td", {}, tick(by, medium, { "aria-label": `${name}: ${MEDIUMS[medium]}` }))),
  );
  const hasMail = mediums.includes("email");
  const submit = ({ mail, digest }) => prefer({
    ...(hasMail && { email: Boolean(mail), digest_at: digest || null }),
    ...(touched.has(points) && { reminders: [...points] }),
    channels: Object.fromEntries(Object.entries(chosen).filter(([, by]) => touched.has(by)).map(([kind, by]) => [kind, [...by]])),
  });
  return form(submit,
    hasMail && [
      field(t("Send me e-mail"), checkbox("mail", email), !user.verified_email && t("It needs a confirmed address, under Account.")),
      field(t("Daily summary at"), input("digest", { type: "time", required: false, value: digest_at?.slice(0, 5) }), t("A mail with the matches that wait on you. Leave it empty for none.")),
    ],
    h("fieldset", {}, h("legend", {}, t("Remind me when this much of my time is gone")),
      row([...new Set([...REMINDERS, ...reminders])].sort((a, b) => a - b).map((point) => field(`${point}%`, tick(points, point))))),
    mediums.length > 0 && h("table", {},
      h("tr", {}, h("th", { scope: "col" }, t("When")), mediums.map((medium) => h("th", { scope: "col" }, MEDIUMS[medium]))),
      Object.entries(chosen).filter(isOffered).map((entry) => kindRow(entry)),
    ),
    saveButton(),
  );
}

export const lockedQuietHours = ({ quiet_hours: { start, end } }) =>
  h("p", {}, t("Your grown-up set your quiet hours: from {start} until {end}.", { start: start.slice(0, 5), end: end.slice(0, 5) }));

export function quietForm({ quiet_hours: saved }, prefer) {
  const node = h("div", {});
  const store = async (quiet_hours) => draw((await prefer({ quiet_hours })).quiet_hours);
  const draw = (quiet) => redraw(node, form(store,
    h("p", {}, h("b", {}, quiet ? t("Quiet hours are on.") : t("Quiet hours are off.")), " ",
      t("Nothing is sent in them, and a slow match's deadline waits for morning. They are in the time zone above.")),
    field(t("From"), input("start", { type: "time", value: quiet?.start.slice(0, 5) ?? "22:00" })),
    field(t("Until"), input("end", { type: "time", value: quiet?.end.slice(0, 5) ?? "07:00" })),
    row(h("button", {}, quiet ? t("Save") : t("Turn on")), quiet && button(t("Turn off"), () => store(null), "quiet")),
  ));
  draw(saved);
  return node;
}

/** The user's own, or else this `child`'s. */
export function vacationForm(vacation, child) {
  const [node, route, name] = [h("div", {}), `${child?.route ?? "/me"}/vacation`, child?.nickname];
  const away = (time) => (child ? t("{name} is away until {time}.", { name, time }) : t("You are away until {time}.", { time }));
  const purpose = child ? t("A vacation stops their clocks.") : t("A vacation stops your clocks.");
  const draw = ({ until, seconds_left }) => redraw(node,
    h("p", {}, until ? away(moment(until)) : purpose, " ", t("Left for the year: {time}.", { time: span(seconds_left) })),
    form(async ({ back }) => draw(await save("PUT", route, { until: new Date(`${back}T12:00`).toISOString() })),
      field(t("Back at noon on"), input("back", { type: "date", max: "9999-12-31" })),
      row(saveButton(), until && button(child ? t("{name} is back", { name }) : t("I am back"), comeBack))),
  );
  async function comeBack() {
    await save("DELETE", route);
    draw(await api("GET", route));
  }
  draw(vacation);
  return node;
}

export async function peopleForm(user, { invites_from, hear_phrases, on_leaderboards }, prefer) {
  const isPublic = await mayPlayInPublic(user);
  const submit = ({ strangers, phrases, listed }) => prefer({
    hear_phrases: Boolean(phrases),
    ...(!user.guardian && { invites_from: strangers ? "anyone" : "friends" }),
    ...(isPublic && { on_leaderboards: Boolean(listed) }),
  });
  return form(submit,
    field(t("Show what others say at the table"), checkbox("phrases", hear_phrases)),
    !user.guardian && field(t("Let anybody invite me"), checkbox("strangers", invites_from === "anyone")),
    isPublic && field(t("Show me on public leaderboards"), checkbox("listed", on_leaderboards)),
    saveButton(),
  );
}
