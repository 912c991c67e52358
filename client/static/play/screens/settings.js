import { api } from "../api.js";
import { field, folded, form, h, header, select } from "../dom.js";
import { offeredGames } from "../games.js";
import { t } from "../language.js";
import { languagePicker, save, saveButton, server } from "../parts.js";
import { schemaForm } from "../schema-form.js";
import { lockedQuietHours, notificationsForm, peopleForm, quietForm, vacationForm, zonePicker } from "./settings-forms.js";

const prefer = (changes) => save("PATCH", "/me/preferences", changes);

export async function settings() {
  const [{ user, preferences, vacation, orders }, all] = await Promise.all([api("GET", "/me/settings"), offeredGames()]);
  const isLocked = user.quiet_hours_locked;
  return [
    header(t("Settings")),
    h("div.panel", {}, await avatarPicker(user), await languagePicker(), zonePicker(preferences, prefer, { isLocked })),
    folded(t("Standing orders"),
      h("p", {}, t("Routine choices can be made for you at once, so that nobody waits a day for them. They apply to new matches.")),
      all.map((game) => ordersForm(game, orders[game.slug]))),
    folded(t("Notifications"), await notificationsForm(user, preferences, prefer)),
    folded(t("Quiet hours"), isLocked ? lockedQuietHours(preferences) : quietForm(preferences, prefer)),
    folded(t("Vacation"), vacationForm(vacation)),
    folded(t("Other people"), await peopleForm(user, preferences, prefer)),
  ];
}

async function avatarPicker({ avatar }) {
  const { avatars } = await server();
  const picker = select("avatar", [["", t("No avatar")], ...avatars.map((each) => [each, each])], avatar);
  picker.onchange = () => save("PATCH", "/me", { avatar: picker.value || null });
  return avatars.length > 0 && field(t("Avatar"), picker);
}

function ordersForm(game, orders) {
  const { nodes, read } = schemaForm(game, game.orders_schema, orders);
  return nodes.length > 0 && form(() => save("PUT", `/me/orders/${game.slug}`, read()), h("h2", {}, game.name), nodes, saveButton());
}
