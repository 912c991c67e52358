// Translation. A text is marked by passing it to `t` as a plain string, and is kept in the server's .po files.

/** What this browser's user picked, if anything. Otherwise the browser's own setting decides. */
export const chosenLanguage = localStorage.getItem("language");

// The browser's languages come next, since another app may have saved one that is not on offer.
export const languageHeader = chosenLanguage
  ? { "Accept-Language": [chosenLanguage, ...navigator.languages].join(",") }
  : {};

const catalog = await fetch("/play/texts", { headers: languageHeader })
  .then((response) => response.json())
  .catch(() => ({ language: "en", texts: {} }));

export const { language } = catalog;

export function t(text, blanks = {}) {
  return (catalog.texts[text] ?? text).replace(/{(\w+)}/g, (_, name) => blanks[name]);
}

/** Texts are translated as each module loads, so a change starts the page again. */
export function chooseLanguage(tag) {
  if (tag === chosenLanguage) return;
  if (tag) localStorage.setItem("language", tag);
  else localStorage.removeItem("language");
  location.reload();
}

export const listed = (things) => new Intl.ListFormat(language).format(things);

export const day = (time) => new Date(time).toLocaleDateString(language, { dateStyle: "medium" });

export const moment = (time) => new Date(time).toLocaleString(language, { dateStyle: "medium", timeStyle: "short" });

export function span(seconds) {
  const units = [["day", 86400, 2], ["hour", 3600, 1.5], ["minute", 60, 1]];
  const [unit, size] = units.find(([, size, least]) => seconds >= least * size || seconds === size) ?? ["second", 1];
  return new Intl.NumberFormat(language, { style: "unit", unit, unitDisplay: "long" }).format(Math.round(seconds / size));
}
