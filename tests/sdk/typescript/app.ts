import { mkdirSync, readFileSync, existsSync, writeFileSync } from "node:fs";
import { MemoryStore, MoveQueue, NoAnswer, Problem, Turnpost, type League, type Match, type Move, type Store } from "turnpost";

const [url, folder] = process.argv.slice(2) as [string, string];
mkdirSync(folder);
const files: Store = {
  getItem: (key) => (existsSync(`${folder}/${key}`) ? readFileSync(`${folder}/${key}`, "utf8") : null),
  setItem: (key, value) => writeFileSync(`${folder}/${key}`, value),
};

/** Plays one seat to the end. Gives the last match, and all the moves that were shown. */
async function play(player: Turnpost, id: string): Promise<[Match, Move[]]> {
  const [queue, over] = [new MoveQueue(player, new MemoryStore()), new AbortController()];
  const sending = (async () => {
    for await (const outcome of queue.run(over)) if (outcome.kind !== "played") throw outcome.problem;
  })();
  const shown: Move[] = [];
  for await (const { match, moves } of player.watch(id, { after: 0 })) {
    shown.push(...moves);
    if (match.status === "finished") {
      over.abort();
      await sending;
      return [match, shown];
    }
    const [action] = match.legal_actions;
    if (action) await Promise.all([queue.add(match, action), queue.add(match, match.legal_actions.at(-1)!)]);
  }
  throw new Error("The stream ended.");
}

async function isInvited(host: Turnpost, friend: Turnpost): Promise<boolean> {
  const invite = [(await friend.getMe()).id];
  for await (const home of friend.watchHome()) {
    if (home.invitations.length) return true;
    await host.createMatch({ game: "animal-maniacs", seat_count: 2, invite });
  }
  return false;
}

async function startLeague(leader: Turnpost, member: Turnpost): Promise<League> {
  await leader.register({ username: "dev", password: "a long league table" });
  const club = await leader.createClub({ name: "Class 3B" });
  await member.joinClub({ code: club.code! });
  await leader.admitMember(club.id, (await member.getMe()).id);
  const ends_at = new Date(Date.now() + 30 * 86_400_000).toISOString();
  const { id } = await leader.createLeague({ club: club.id, game: "animal-maniacs", ends_at });
  for (const player of [leader, member]) await player.enterLeague(id);
  await leader.startLeague(id);
  return member.getLeague(id);
}

const [ada, ben, cleo] = [new Turnpost(url, { tokens: files }), new Turnpost(url), new Turnpost(url, { language: "de" })];
for (const player of [ada, ben, cleo]) await player.startAsGuest();

for (const game of (await ada.listGames()).results) {
  const { options } = game.presets.find((preset) => preset.slug === "short")!;
  const lobby = await ada.createMatch({ game: game.slug, seat_count: 2, options });
  await ben.joinByCode({ code: lobby.join_code! });
  const [[{ view, ...match }, moves]] = await Promise.all([play(ada, lobby.id), play(ben, lobby.id)]);
  const table =
    view?.$kind === "AnimalManiacsView" ? `zoos ${view.zoos.length}`
    : view?.$kind === "TooManyMonkeysView" ? `rows ${view.rows.length}`
    : "unknown";
  const isWhole = moves.length === match.version && moves.every((move, index) => move.number === index + 1);
  const event = moves[0]!.events.find((each) => each.$kind === "unknown")!;
  const parts = [match.status, match.seating, table, isWhole ? "every move once" : "gaps", `${event.type} ${event.colour}`];
  console.log(`${match.game}: ${parts.join(", ")}`);
}
let count = 0;
for await (const _ of (await ada.listMatches({ limit: 1 })).all()) count++;
console.log(`matches, a page each: ${count}`);

await ada.updatePreferences({ time_zone: "Europe/Paris" });
for (const quiet_hours of [{ start: "22:00", end: "07:00" }, null]) {
  const now = await ada.updatePreferences({ quiet_hours });
  console.log(`preferences: ${now.time_zone}, quiet from ${now.quiet_hours?.start.slice(0, 5) ?? null}`);
}
await ada.createMatch({ game: "animal-maniacs", seat_count: 99, options: { turns_each: 5 } }).catch((error) => {
  if (error instanceof Problem) console.log(`problem: ${error.code} ${error.errors[0]?.field}`);
});
await ada.replaceFriendCode().catch((error) => error instanceof NoAnswer && console.log("not sent again: no answer"));
console.log(`invited: ${await isInvited(ada, ben)}`);
console.log(`invited, by polling: ${await isInvited(ada, cleo)}`);

// With one triplet to win, the first move could end the match.
const againstBot = { game: "animal-maniacs", seat_count: 2, options: { triplets_to_win: 3 }, bots: 1, seating: "joined" } as const;
const before = new MoveQueue(ada, files);
const [his, hers] = [await ben.createMatch(againstBot), await ada.createMatch(againstBot)];
await before.add(his, his.legal_actions[0]!);
await before.add(hers, hers.legal_actions[0]!);
await ada.makeMove(hers.id, { version: hers.version, action: hers.legal_actions[1]! });
const after = new MoveQueue(new Turnpost(url, { tokens: files }), files);
let verdict;
for await (const outcome of after.run()) {
  verdict = outcome.kind === "too_late" && `too late, ${outcome.problem.code}`;
  break;
}
console.log(`after a restart: ${verdict}; left for another account: ${(await after.pending()).length}`);

const league = await startLeague(new Turnpost(url), ben);
console.log(`league: ${league.status}, places ${league.standings.map((row) => row.place).join(" ")}`);

const chess = { ...hers, game: "chess", view: { type: "chess" } };
const { view } = await new Turnpost(url, { fetch: async () => Response.json(chess, { headers: { "X-Request-ID": "made-up" } }) }).getMatch(hers.id);
console.log(`unknown game: ${view?.$kind === "unknown" && view.type}`);

for (const device of (await cleo.listDevices()).results) await cleo.revokeDevice(device.id);
await cleo.getMe().catch(() => {});
console.log(`a dead token is forgotten: ${(await cleo.token()) === null}`);
