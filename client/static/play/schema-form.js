// Form controls for a JSON Schema: a game's options, or its standing orders.
import { field, h, select } from "./dom.js";
import { words } from "./words.js";

/** Gives the controls, and a function that reads them. One that is left unset is left out. */
export function schemaForm(schema, values = {}) {
  const parts = Object.entries(schema.properties ?? {}).map(([name, part]) => [name, control(name, part, values[name] ?? part.default)]);
  return {
    nodes: parts.map(([, part]) => part.nodes),
    read: () => Object.fromEntries(parts.map(([name, part]) => [name, part.read()]).filter(([, value]) => value !== undefined)),
  };
}

function control(name, schema, value) {
  const hint = schema.description?.replace(/`(.+?)`/g, (_, name) => `“${words(name)}”`);
  if (schema.propertyNames) {
    const keys = schema.propertyNames.enum.map((key) => [key, schema.additionalProperties]);
    const { nodes, read } = schemaForm({ properties: Object.fromEntries(keys) }, value);
    return { nodes: h("details", {}, h("summary", {}, words(name)), nodes), read };
  }
  const choices = choicesOf(schema.anyOf?.[0] ?? schema);
  const unset = schema.default === undefined || schema.default === null ? [[undefined, "As usual"]] : [];
  const all = [...unset, ...choices];
  const node = select("", all.map(([, label], index) => [index, label]), all.findIndex(([choice]) => choice === value));
  return { nodes: field(words(name), node, hint), read: () => all[node.value][0] };
}

function choicesOf({ type, enum: names = [], minimum = 0, maximum = 100 }) {
  if (type === "boolean") return [[false, "No"], [true, "Yes"]];
  if (type === "integer") return Array.from({ length: maximum - minimum + 1 }, (_, step) => [minimum + step, minimum + step]);
  return names.map((name) => [name, words(name)]);
}
