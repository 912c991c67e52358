// For the checkout's own SDK, which does not know the game "string".
import { Turnpost } from "turnpost";

const turnpost = new Turnpost(process.argv[2]!);
await turnpost.startAsGuest();

const match = await turnpost.createMatch({
  game: "string",
  seat_count: 2,
  bots: 1,
  seating: "joined",
  options: { type: "quick", limit: 3 },
});
const action = { $kind: "unknown", type: "it's $0" } as const;
const played = await turnpost.makeMove(match.id, { version: match.version, action });
console.log(JSON.stringify([played.match.options, played.moves[0]?.action]));

export async function onlyCompiled(game: string) {
  await turnpost.setOrders(match.id, "string", { passes: true });
  await turnpost.quickMatch({ game, seat_count: 2, options: { limit: 3 } });
  await turnpost.createMatch({ game: "animal-maniacs", seat_count: 2, options: match.options });
  // @ts-expect-error The options of a game that it does know are still checked.
  await turnpost.createMatch({ game: "animal-maniacs", seat_count: 2, options: { turns_each: "many" } });
  // @ts-expect-error And so are its orders.
  await turnpost.setDefaultOrders("animal-maniacs", { passes: true });
}
