import assert from "node:assert";
import { Problem, Turnpost } from "turnpost";

const turnpost = new Turnpost(process.argv[2]!);
const say = (value: unknown) => console.log(JSON.stringify(value));
await turnpost.startAsGuest();

const created = await turnpost.createMatch({
  game: "string",
  seat_count: 2,
  bots: 1,
  seating: "joined",
  options: { type: "quick", limit: null },
});
const played = await turnpost.makeMove(created.id, {
  version: created.version,
  action: { type: "+/-", sign: "-", at: { in: 1 }, limit: null },
});
const { view } = played.match;
assert(view?.$kind === "StringView" && view.last?.type === "+/-");
say(played.match.options.$kind === "StringOptions");
say(view.options);
say(view.board);
say(view.last);
const line = view.board.shapes[1];
assert(line?.shape === 2);
say(line.ends[1]![1] + view.board.words.from);

const again = await turnpost.makeMove(created.id, {
  version: played.match.version,
  action: played.match.legal_actions[1]!,
});
say(again.moves[0]!.events.find((event) => event.$kind === "StringResult")?.action);

const twin = await turnpost.createMatch({ game: "2048", seat_count: 2, bots: 1 });
say(twin.view?.$kind === "Game2048View" && twin.view.board.suit === "♠");

const stored = await turnpost.setData("k", { value: null }, { ifNoneMatch: "*" });
say(stored.value);
say((await turnpost.setData("k", { value: [1, null] }, { ifMatch: stored.etag })).value);
await turnpost.deleteData("k", { ifMatch: stored.etag }).catch((error) => say(error instanceof Problem && error.code));
