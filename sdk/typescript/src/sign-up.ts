// Makes `register` and `upgrade` safe to repeat. If an earlier try got through, the server refuses
// the next. The password then proves that the account is the one that was asked for.

import type { Call } from "./connection.js";
import { type Problem, isRefusal } from "./errors.js";
import type { Registration } from "./generated/models.js";
import type { Json } from "./json.js";
import type { SessionKeeper } from "./session.js";

/** Makes one request. */
type Send = (call: Call, token: string | null) => Promise<Json>;
type SignUp = (send: Send, call: Call, token: string | null, session: SessionKeeper) => Promise<Json>;

export const LOG_OUT: Call = { method: "POST", path: "/auth/logout" };

export const SIGN_UPS: Record<string, SignUp | undefined> = { "/auth/register": register, "/auth/upgrade": upgrade };

async function register(send: Send, call: Call, token: string | null, session: SessionKeeper): Promise<Json> {
  const { username } = call.body as Registration;
  // Without this, each try for a name that is taken would count as a failed login to a stranger's account.
  const mayExist = (await session.unansweredSignUp()) === username;
  await session.setUnansweredSignUp(username);
  const answer = await send(call, token).catch(async (error: unknown) => {
    if (!isRefusal(error)) throw error;
    if (!mayExist) await session.setUnansweredSignUp(null);
    if (!mayExist || !error.errors.some(({ field }) => field === "username")) throw error;
    return logIn(send, call, error);
  });
  await session.setUnansweredSignUp(null);
  return answer;
}

async function upgrade(send: Send, call: Call, token: string | null): Promise<Json> {
  return send(call, token).catch(async (error: unknown) => {
    if (!isRefusal(error) || error.code !== "not_a_guest") throw error;
    const proof = await logIn(send, call, error);
    // The device keeps its token, which its push address belongs to.
    await send(LOG_OUT, proof.token as string);
    const user = await send({ method: "GET", path: "/me" }, token);
    if (user.id !== (proof.user as Json | undefined)?.id) throw error;
    return { token, user };
  });
}

async function logIn(send: Send, call: Call, refusal: Problem): Promise<Json> {
  const { username, password, device_name } = call.body as Registration;
  return send({ method: "POST", path: "/auth/login", body: { username, password, device_name } }, null).catch((error: unknown) => {
    throw isRefusal(error) ? refusal : error;
  });
}
