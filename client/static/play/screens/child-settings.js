// A child's preferences and vacation, for a guardian.
import { api } from "../api.js";
import { field, folded, h, header, panel } from "../dom.js";
import { t } from "../language.js";
import { languageChoice, save } from "../parts.js";
import { ownChild } from "../people.js";
import { notificationsForm, peopleForm, quietForm, vacationForm, zonePicker } from "./settings-forms.js";

export async function childSettings(id) {
  const child = await ownChild(id);
  const { route, nickname: name } = child;
  const [preferences, vacation] = await Promise.all([api("GET", `${route}/preferences`), api("GET", `${route}/vacation`)]);
  const prefer = (changes) => save("PATCH", `${route}/preferences`, changes);
  const language = await languageChoice(preferences.locale);
  language.onchange = () => prefer({ locale: language.value || null });
  const asTheySeeIt = () => h("p.soft", {}, t("This is worded as {name} sees it.", { name }));
  return [
    header(t("Settings of {name}", { name }), `#/child/${id}`),
    h("div.panel", {}, field(t("Language"), language), zonePicker(preferences, prefer)),
    panel(t("Quiet hours"),
      quietForm(preferences, prefer),
      h("p.soft", {}, t("Once you have set them, {name} can change neither them nor the time zone.", { name }))),
    folded(t("Vacation"), vacationForm(vacation, child)),
    folded(t("Notifications"), asTheySeeIt(), await notificationsForm(child, preferences, prefer)),
    folded(t("Other people"), await peopleForm(child, preferences, prefer)),
  ];
}
