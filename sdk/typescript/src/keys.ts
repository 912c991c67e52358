const RANDOM_UUID = /^[0-9a-f]{8}-[0-9a-f]{4}-4[0-9a-f]{3}-[89ab][0-9a-f]{3}-[0-9a-f]{12}$/i;

/** An `Idempotency-Key`. A guest's is a way into the account, so `Math.random` will not do. */
export function newKey(source: () => string = systemUUID): string {
  const key = source();
  if (!RANDOM_UUID.test(key)) throw new TypeError("The option `randomUUID` must give a random (version 4) UUID.");
  return key;
}

/** A page on plain HTTP has `getRandomValues`, but no `randomUUID`. */
function systemUUID(): string {
  if (typeof globalThis.crypto?.getRandomValues !== "function") {
    throw new TypeError("There is no `crypto` here. Give Turnpost the option `randomUUID`, such as expo-crypto's.");
  }
  const digit = () => (crypto.getRandomValues(new Uint8Array(1))[0]! % 16).toString(16);
  return "xxxxxxxx-xxxx-4xxx-axxx-xxxxxxxxxxxx".replace(/x/g, digit);
}
