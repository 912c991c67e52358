// React Native's `URLSearchParams` reads neither a string nor a list of pairs, so it is not used.

export type Query = Record<string, string | number | boolean | undefined>;

/** With its question mark, if it has anything in it. */
export function encodeQuery(query: Query): string {
  const given = Object.entries(query).filter(([, value]) => value !== undefined);
  const pairs = given.map((pair) => pair.map((part) => encodeURIComponent(`${part}`)).join("="));
  return pairs.length ? `?${pairs.join("&")}` : "";
}

export function decodeQuery(text: string): Query {
  const decode = (part: string) => decodeURIComponent(part.replace(/\+/g, " "));
  const pairs = text.split("&").filter(Boolean).map((pair) => pair.split(/=(.*)/, 2).map(decode));
  return Object.fromEntries(pairs.map(([name = "", value = ""]) => [name, value]));
}
