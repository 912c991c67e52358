// Does what the scenarios say. `../driving.py` describes the commands.
import { randomUUID } from "node:crypto";
import { createInterface } from "node:readline";
import { MemoryStore, MoveQueue, NoAnswer, Problem, Turnpost, TurnpostError, type Options } from "turnpost";

type Command = Record<string, any>;
type Say = (kind: string, value: unknown) => void;

class BreakableStore extends MemoryStore {
  failing = "";
  times = 0;

  override getItem(key: string): string | null {
    this.check("read", key);
    return super.getItem(key);
  }

  override setItem(key: string, value: string): void {
    this.check("write", key);
    super.setItem(key, value);
  }

  check(use: string, key: string): void {
    if (`${use} ${key.split(".")[1]}` === this.failing && this.times-- > 0) throw new Error("The store is locked.");
  }
}

const stores = new Map<string, BreakableStore>();
const apps = new Map<number, { turnpost: Turnpost; queue: MoveQueue; store: BreakableStore }>();
const tasks = new Map<number, AbortController>();
const lacked = ["crypto", "URLSearchParams"].map((name) => [name, (globalThis as Command)[name]] as const);

/** Like React Native's: it adds to the query to pass caches, waits for the whole answer, and has no `body`. */
async function bufferingFetch(url: string, request: RequestInit): Promise<Response> {
  const isUncached = request.method === "GET" && request.cache === "no-store";
  const response = await fetch(isUncached ? `${url}${url.includes("?") ? "&" : "?"}_=${Date.now()}` : url, request);
  const text = await response.text();
  return { status: response.status, headers: response.headers, text: async () => text } as Response;
}

function launch(it: Command, say: Say): void {
  for (const [name, value] of lacked) {
    Object.defineProperty(globalThis, name, { value: it.isReactNative ? undefined : value, configurable: true });
  }
  const store = stores.get(it.store) ?? new BreakableStore();
  stores.set(it.store, store);
  const options: Options = { tokens: store, retries: it.retries, onSessionEnded: (problem) => say("item", problem.code) };
  if (it.isReactNative) options.fetch = bufferingFetch;
  if (it.uuid) options.randomUUID = it.uuid === "secure" ? randomUUID : () => it.uuid;
  if (it.ownClient) {
    options.fetch = (url, request) => fetch(url, { ...request, headers: { ...request.headers, "User-Agent": "the app's own" } });
  }
  const turnpost = new Turnpost(it.url, { ...options, timeoutMs: it.timeout, retryWaitMs: it.retryWait, pollEveryMs: it.pollEvery });
  apps.set(it.id, { turnpost, queue: new MoveQueue(turnpost, store), store });
}

async function perform(it: Command, signal: AbortSignal, say: Say): Promise<unknown> {
  if (it.do === "launch") return launch(it, say);
  if (it.do === "cancel") return tasks.get(it.task)?.abort();
  const { turnpost, queue, store } = apps.get(it.app)!;
  const calls = turnpost.until(signal);
  const form = { username: it.username, password: it.password };
  const watching = { signal, onStatus: (status: string) => say("status", status) };
  switch (it.do) {
    case "startAsGuest": return calls.startAsGuest();
    case "register": return calls.register(form);
    case "upgrade": return calls.upgrade(form);
    case "logIn": return calls.logIn(form);
    case "logOut": return calls.logOut();
    case "getMe": return calls.getMe();
    case "replaceFriendCode": return calls.replaceFriendCode();
    case "setOrders": return calls.setOrders(it.match, "animal-maniacs", { defend: it.defend });
    case "createData": return calls.setData("key", { value: it.value }, { ifNoneMatch: "*" });
    case "deleteData": return calls.deleteData(it.key);
    case "token": return turnpost.token();
    case "setToken": return turnpost.setToken(it.token);
    case "sessionState": return turnpost.sessionState();
    case "refresh": return turnpost.refresh();
    case "breakStore": return void Object.assign(store, { failing: it.failing, times: it.times });
    case "add": return queue.add(it.match, it.match.legal_actions[it.action ?? 0]);
    case "pending": return (await queue.pending()).map((move) => move.match);
    case "withdrawTwice": {
      const [move] = await queue.pending();
      return [await queue.withdraw(move!), await queue.withdraw(move!)];
    }
    case "listMatches": {
      const ids = [];
      for await (const match of (await calls.listMatches({ limit: 1 })).all()) ids.push(match.id);
      return ids;
    }
    case "watch":
      for await (const { match, moves } of turnpost.watch(it.match, { ...watching, after: it.after })) {
        say("item", { you: match.you, version: match.version, moves: moves.map((move) => move.number) });
      }
      return;
    case "watchHome":
      for await (const home of turnpost.watchHome(watching)) say("item", home.live.length);
      return;
    case "run":
      for await (const { kind, move } of queue.run({ signal, onError: (error) => say("warning", describe(error)) })) {
        say("item", { kind, match: move.match });
      }
      return;
    default: throw new Error(`No such command: ${it.do}`);
  }
}

function describe(error: unknown): object {
  if (error instanceof Problem) return { type: error.name, code: error.code };
  if (error instanceof NoAnswer) return { type: error.name, status: error.status ?? null, retryAfter: error.retryAfterSeconds ?? null };
  return { type: error instanceof TurnpostError ? error.name : "Other", message: String(error) };
}

console.log(JSON.stringify({ id: null }));
for await (const line of createInterface(process.stdin)) {
  const [it, task] = [JSON.parse(line) as Command, new AbortController()];
  const say: Say = (kind, value) => console.log(JSON.stringify({ id: it.id, [kind]: value ?? null }));
  tasks.set(it.id, task);
  perform(it, task.signal, say).then((value) => say("value", value), (error) => say("error", describe(error)));
}
