// Form controls for a JSON Schema: a game's options, or its standing orders.
import { field, h, select } from "./dom.js";
import { t } from "./language.js";
import { words } from "./words.js";

/** A name or a value from one of a game's schemas. */
export function term(game, code) {
  if (typeof code === "boolean") return code ? t("Yes") : t("No");
  return game.table.terms[code] ?? words(game.piece_names?.[code] ?? game.score_names?.[code] ?? code);
}

/** Gives the controls, and a function that reads them. One that is left unset is left out. */
export function schemaForm(game, schema, values = {}) {
  const parts = Object.entries(schema.properties ?? {}).map(([name, part]) => [name, control(game, name, part, values[name] ?? part.default)]);
  return {
    nodes: parts.map(([, part]) => part.nodes),
    read: () => Object.fromEntries(parts.map(([name, part]) => [name, part.read()]).filter(([, value]) => value !== undefined)),
  };
}

function control(game, name, schema, value) {
  const hint = schema.description?.replace(/`(.+?)`/g, (_, code) => `“${term(game, code)}”`);
  if (schema.propertyNames) {
    const keys = schema.propertyNames.enum.map((key) => [key, schema.additionalProperties]);
    const { nodes, read } = schemaForm(game, { properties: Object.fromEntries(keys) }, value);
    return { nodes: h("details", {}, h("summary", {}, term(game, name)), nodes), read };
  }
  const unset = schema.default === undefined || schema.default === null ? [undefined] : [];
  const choices = [...unset, ...choicesOf(schema.anyOf?.[0] ?? schema)];
  const labels = choices.map((choice, index) => [index, choice === undefined ? t("As usual") : term(game, choice)]);
  const node = select("", labels, choices.indexOf(value));
  return { nodes: field(term(game, name), node, hint), read: () => choices[node.value] };
}

function choicesOf({ type, enum: names = [], minimum = 0, maximum = 100 }) {
  if (type === "boolean") return [false, true];
  return type === "integer" ? Array.from({ length: maximum - minimum + 1 }, (_, step) => minimum + step) : names;
}
