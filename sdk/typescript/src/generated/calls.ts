// Generated from the OpenAPI document. Do not edit.
import type { Call, Connection } from "../connection.js";
import type { Json } from "../json.js";
import { Listing } from "../listing.js";
import * as decode from "./decoding.js";
import type * as m from "./models.js";

/** A method for each route. */
export class Calls {
  constructor(readonly connection: Connection) {}

  /** Read the log. */
  async listMoves(id: string, game: string, query: { after?: number | undefined; limit?: number | undefined; replay?: boolean | undefined } = {}): Promise<Listing<m.Move>> {
    const call: Call = { method: "GET", path: `/matches/${encodeURIComponent(id)}/moves`, query, isSafeToRepeat: true };
    return Listing.fetch(this.connection, call, (it: m.Move) => decode.toMove(it, game));
  }

  /** Make a move. A 2xx means that the move is stored. Sent again, it answers 200. */
  async makeMove(id: string, body: m.NewMove, query: { replay?: boolean | undefined } = {}): Promise<m.MoveResult> {
    const call: Call = { method: "POST", path: `/matches/${encodeURIComponent(id)}/moves`, query, body, isSafeToRepeat: true };
    return decode.toMoveResult(await this.connection.send<m.MoveResult>(call));
  }

  /**
   * Resign, at any moment of play. In a rated match where somebody has yet to move, this
   * calls the match off instead.
   */
  async resign(id: string): Promise<m.Match> {
    const call: Call = { method: "POST", path: `/matches/${encodeURIComponent(id)}/resign`, isSafeToRepeat: true };
    return decode.toMatch(await this.connection.send<m.Match>(call));
  }

  /**
   * Get a suggestion for your move. It is the normal bot's choice, from what you can see. A
   * rated match refuses it.
   */
  async getSuggestion(id: string, game: string): Promise<m.Suggestion> {
    const call: Call = { method: "GET", path: `/matches/${encodeURIComponent(id)}/suggestion`, isSafeToRepeat: true };
    return decode.toSuggestion(await this.connection.send<m.Suggestion>(call), game);
  }

  /** Get your seat's standing orders. */
  async getOrders(id: string, game: string): Promise<m.GameOrders> {
    const call: Call = { method: "GET", path: `/matches/${encodeURIComponent(id)}/orders`, isSafeToRepeat: true };
    return decode.toGameOrders(await this.connection.send<m.GameOrders>(call), game);
  }

  /**
   * Replace them. If they answer the question that your seat has now, they are played at
   * once.
   */
  async setOrders<G extends string>(id: string, game: G, body: m.GameOrdersFor<G>): Promise<m.GameOrders> {
    const call: Call = { method: "PUT", path: `/matches/${encodeURIComponent(id)}/orders`, body, isSafeToRepeat: true };
    return decode.toGameOrders(await this.connection.send<m.GameOrders>(call), game);
  }

  /** Get your seat's plan, and what you could plan. */
  async getPlan(id: string, game: string): Promise<m.Plan> {
    const call: Call = { method: "GET", path: `/matches/${encodeURIComponent(id)}/plan`, isSafeToRepeat: true };
    return decode.toPlan(await this.connection.send<m.Plan>(call), game);
  }

  /**
   * Replace it. When you are asked, the first turn that answers that kind of question is
   * tried.
   */
  async setPlan(id: string, game: string, body: m.NewPlan, idempotencyKey: string = this.connection.newKey()): Promise<m.Plan> {
    const call: Call = { method: "PUT", path: `/matches/${encodeURIComponent(id)}/plan`, body, idempotencyKey, isSafeToRepeat: true };
    return decode.toPlan(await this.connection.send<m.Plan>(call), game);
  }

  /**
   * Stop showing why your plan was dropped. It holds for all your devices. Your replay of
   * the match keeps the reason.
   */
  async dismissDroppedPlan(id: string, game: string, query: { version?: number | undefined } = {}): Promise<m.Plan> {
    const call: Call = { method: "DELETE", path: `/matches/${encodeURIComponent(id)}/plan/dropped`, query };
    return decode.toPlan(await this.connection.send<m.Plan>(call), game);
  }

  /** Get the orders that your new seats in a game start with. */
  async getDefaultOrders(game: string): Promise<m.GameOrders> {
    const call: Call = { method: "GET", path: `/me/orders/${encodeURIComponent(game)}`, isSafeToRepeat: true };
    return decode.toGameOrders(await this.connection.send<m.GameOrders>(call), game);
  }

  /** Replace them. */
  async setDefaultOrders<G extends string>(game: G, body: m.GameOrdersFor<G>): Promise<m.GameOrders> {
    const call: Call = { method: "PUT", path: `/me/orders/${encodeURIComponent(game)}`, body, isSafeToRepeat: true };
    return decode.toGameOrders(await this.connection.send<m.GameOrders>(call), game);
  }

  /** List your matches. Newest first; with `my_turn=true`, nearest deadline first. */
  async listMatches(query: { cursor?: string | undefined; game?: string | undefined; limit?: number | undefined; my_turn?: boolean | undefined; opponent?: string | undefined; status?: string | undefined } = {}): Promise<Listing<m.MatchSummary>> {
    const call: Call = { method: "GET", path: `/matches`, query, isSafeToRepeat: true };
    return Listing.fetch(this.connection, call, (it: m.MatchSummary) => decode.toMatchSummary(it));
  }

  /**
   * Open a match, as its host. The same `Idempotency-Key` again gives the same match, with
   * 200.
   */
  async createMatch<G extends string>(body: m.NewMatch<G>, idempotencyKey: string = this.connection.newKey()): Promise<m.Match> {
    const call: Call = { method: "POST", path: `/matches`, body, idempotencyKey, isSafeToRepeat: true };
    return decode.toMatch(await this.connection.send<m.Match>(call));
  }

  /** See what a join code is for, without joining. */
  async previewJoinCode(code: string): Promise<m.JoinPreview> {
    const call: Call = { method: "GET", path: `/join_codes/${encodeURIComponent(code)}`, isSafeToRepeat: true };
    return decode.toJoinPreview(await this.connection.send<m.JoinPreview>(call));
  }

  /** Join a match by its code. */
  async joinByCode(body: m.JoinCode): Promise<m.Match> {
    const call: Call = { method: "POST", path: `/matches/join`, body, isSafeToRepeat: true };
    return decode.toMatch(await this.connection.send<m.Match>(call));
  }

  /** Browse the public matches that have a seat for you, newest first. */
  async browseMatches(query: { cursor?: string | undefined; game?: string | undefined; limit?: number | undefined; max_turn_seconds?: number | undefined; min_turn_seconds?: number | undefined; on_timeout?: string | undefined; rated?: boolean | undefined; seat_count?: number | undefined; turn_seconds?: number | undefined; vacation?: boolean | undefined } = {}): Promise<Listing<m.MatchSummary>> {
    const call: Call = { method: "GET", path: `/matches/open`, query, isSafeToRepeat: true };
    return Listing.fetch(this.connection, call, (it: m.MatchSummary) => decode.toMatchSummary(it));
  }

  /**
   * Take a seat in the oldest public match on your terms, or open one. Asking again while
   * you wait gives the same lobby, unless it can merge with another. With the same
   * `Idempotency-Key`, it gives the same match even after the start.
   */
  async quickMatch<G extends string>(body: m.QuickMatch<G>, idempotencyKey: string = this.connection.newKey()): Promise<m.Match> {
    const call: Call = { method: "POST", path: `/matches/quick`, body, idempotencyKey, isSafeToRepeat: true };
    return decode.toMatch(await this.connection.send<m.Match>(call));
  }

  /** Accept an invitation, or join a public match. The match starts as its last seat fills. */
  async joinMatch(id: string): Promise<m.Match> {
    const call: Call = { method: "POST", path: `/matches/${encodeURIComponent(id)}/join`, isSafeToRepeat: true };
    return decode.toMatch(await this.connection.send<m.Match>(call));
  }

  /** Decline an invitation. */
  async declineInvitation(id: string): Promise<void> {
    const call: Call = { method: "POST", path: `/matches/${encodeURIComponent(id)}/decline` };
    await this.connection.send(call);
  }

  /**
   * Give up your seat before the start. The longest seated becomes host. With nobody left,
   * the match is aborted.
   */
  async leaveMatch(id: string): Promise<void> {
    const call: Call = { method: "POST", path: `/matches/${encodeURIComponent(id)}/leave` };
    await this.connection.send(call);
  }

  /**
   * Play again, with the next player going first. The first to ask opens it (201), and the
   * others are invited. Asking too (200) accepts.
   */
  async rematch(id: string): Promise<m.Match> {
    const call: Call = { method: "POST", path: `/matches/${encodeURIComponent(id)}/rematch` };
    return decode.toMatch(await this.connection.send<m.Match>(call));
  }

  /**
   * Start early, as the host. `seat_count` becomes the number who are seated, and
   * invitations lapse.
   */
  async startMatch(id: string): Promise<m.Match> {
    const call: Call = { method: "POST", path: `/matches/${encodeURIComponent(id)}/start` };
    return decode.toMatch(await this.connection.send<m.Match>(call));
  }

  /**
   * Fill the free seats with bots, as the host. That starts the match, unless a seat is held
   * for somebody.
   */
  async fillWithBots(id: string, body?: m.NewBots | undefined): Promise<m.Match> {
    const call: Call = { method: "POST", path: `/matches/${encodeURIComponent(id)}/bots`, body };
    return decode.toMatch(await this.connection.send<m.Match>(call));
  }

  /**
   * Invite people by username or id, as the host. Somebody who is seated or invited already
   * is passed over.
   */
  async invite(id: string, body: m.NewInvitations): Promise<m.Match> {
    const call: Call = { method: "POST", path: `/matches/${encodeURIComponent(id)}/invitations`, body };
    return decode.toMatch(await this.connection.send<m.Match>(call));
  }

  /** Withdraw an invitation, as the host. */
  async withdrawInvitation(id: string, player: string): Promise<m.Match> {
    const call: Call = { method: "DELETE", path: `/matches/${encodeURIComponent(id)}/invitations/${encodeURIComponent(player)}` };
    return decode.toMatch(await this.connection.send<m.Match>(call));
  }

  /**
   * Remove a player before the start, as the host. They cannot join again unless they are
   * invited.
   */
  async removePlayer(id: string, player: string): Promise<m.Match> {
    const call: Call = { method: "DELETE", path: `/matches/${encodeURIComponent(id)}/players/${encodeURIComponent(player)}` };
    return decode.toMatch(await this.connection.send<m.Match>(call));
  }

  /** Replace the join code, as the host. */
  async renewJoinCode(id: string): Promise<m.Match> {
    const call: Call = { method: "POST", path: `/matches/${encodeURIComponent(id)}/join_code` };
    return decode.toMatch(await this.connection.send<m.Match>(call));
  }

  /** List the invitations that wait for your answer, newest first. */
  async listInvitations(query: { cursor?: string | undefined; limit?: number | undefined } = {}): Promise<Listing<m.Invitation>> {
    const call: Call = { method: "GET", path: `/me/invitations`, query, isSafeToRepeat: true };
    return Listing.fetch(this.connection, call, (it: m.Invitation) => decode.toInvitation(it));
  }

  /** Get a match. To poll, send the last answer's `ETag` as `If-None-Match`. */
  async getMatch(id: string): Promise<m.Match> {
    const call: Call = { method: "GET", path: `/matches/${encodeURIComponent(id)}`, isSafeToRepeat: true };
    return decode.toMatch(await this.connection.send<m.Match>(call));
  }

  /**
   * Get a match and the moves that you have missed, ready to play back. To poll, send the
   * last answer's `ETag` as `If-None-Match`.
   */
  async getUpdates(id: string, query: { after?: number | undefined } = {}): Promise<m.Updates> {
    const call: Call = { method: "GET", path: `/matches/${encodeURIComponent(id)}/updates`, query, isSafeToRepeat: true };
    return decode.toUpdates(await this.connection.send<m.Updates>(call));
  }

  /** Get the seed and the first deal of a match that is over, to check them. */
  async getDeal(id: string): Promise<m.Deal> {
    const call: Call = { method: "GET", path: `/matches/${encodeURIComponent(id)}/deal`, isSafeToRepeat: true };
    return await this.connection.send<m.Deal>(call);
  }

  /** Get your account. */
  async getMe(): Promise<m.User> {
    const call: Call = { method: "GET", path: `/me`, isSafeToRepeat: true };
    return await this.connection.send<m.User>(call);
  }

  /** Change your username, address or avatar. A child can change only their avatar. */
  async updateMe(body: m.UserChanges): Promise<m.User> {
    const call: Call = { method: "PATCH", path: `/me`, body };
    return await this.connection.send<m.User>(call);
  }

  /**
   * Delete your account. It resigns your matches and erases your data. Opponents keep their
   * logs. If you are their only guardian, it deletes your children's accounts too. Say that
   * first.
   */
  async deleteMe(body?: m.Deletion | undefined): Promise<void> {
    const call: Call = { method: "DELETE", path: `/me`, body, token: "forget" };
    await this.connection.send(call);
  }

  /** Get a player's record and pace. */
  async getProfile(player: string): Promise<m.Profile> {
    const call: Call = { method: "GET", path: `/users/${encodeURIComponent(player)}`, isSafeToRepeat: true };
    return await this.connection.send<m.Profile>(call);
  }

  /** Report a player to staff. */
  async reportPlayer(player: string, body: m.NewReport): Promise<void> {
    const call: Call = { method: "POST", path: `/users/${encodeURIComponent(player)}/report`, body };
    await this.connection.send(call);
  }

  /** Get all that is held on you. */
  async exportMe(): Promise<m.Export> {
    const call: Call = { method: "GET", path: `/me/export`, isSafeToRepeat: true };
    return decode.toExport(await this.connection.send<m.Export>(call));
  }

  /** Get what an app needs on opening. */
  async getSummary(): Promise<m.Summary> {
    const call: Call = { method: "GET", path: `/me/summary`, isSafeToRepeat: true };
    return await this.connection.send<m.Summary>(call);
  }

  /** Get your invitations and matches, in the order to show them. */
  async getOverview(): Promise<m.Overview> {
    const call: Call = { method: "GET", path: `/me/overview`, isSafeToRepeat: true };
    return decode.toOverview(await this.connection.send<m.Overview>(call));
  }

  /** Get your account, preferences, vacation and default orders. */
  async getSettings(): Promise<m.Settings> {
    const call: Call = { method: "GET", path: `/me/settings`, isSafeToRepeat: true };
    return await this.connection.send<m.Settings>(call);
  }

  /** List the people in your last 50 matches, latest first. */
  async listOpponents(): Promise<Listing<m.Opponent>> {
    const call: Call = { method: "GET", path: `/me/opponents`, isSafeToRepeat: true };
    return Listing.fetch(this.connection, call, (it: m.Opponent) => it);
  }

  /** Get the code that makes somebody your friend. */
  async getFriendCode(): Promise<m.FriendCode> {
    const call: Call = { method: "GET", path: `/me/friend_code`, isSafeToRepeat: true };
    return await this.connection.send<m.FriendCode>(call);
  }

  /** Replace it. Your friends stay. */
  async replaceFriendCode(): Promise<m.FriendCode> {
    const call: Call = { method: "POST", path: `/me/friend_code` };
    return await this.connection.send<m.FriendCode>(call);
  }

  /** List your friends, newest first. */
  async listFriends(query: { cursor?: string | undefined; limit?: number | undefined } = {}): Promise<Listing<m.Friend>> {
    const call: Call = { method: "GET", path: `/me/friends`, query, isSafeToRepeat: true };
    return Listing.fetch(this.connection, call, (it: m.Friend) => it);
  }

  /**
   * Become friends with a code's owner. They are told. If you are friends already, the
   * answer is 200. A child's code gives 202: you are friends once their guardian approves.
   */
  async addFriend(body: m.FriendCode): Promise<m.Friend> {
    const call: Call = { method: "POST", path: `/me/friends`, body };
    return await this.connection.send<m.Friend>(call);
  }

  /**
   * End a friendship, for both of you. Your friend code is replaced, so that they cannot
   * come back with it.
   */
  async removeFriend(player: string): Promise<void> {
    const call: Call = { method: "DELETE", path: `/me/friends/${encodeURIComponent(player)}` };
    await this.connection.send(call);
  }

  /** List your family. */
  async getFamily(): Promise<m.Family> {
    const call: Call = { method: "GET", path: `/me/family`, isSafeToRepeat: true };
    return await this.connection.send<m.Family>(call);
  }

  /**
   * Make a code that admits another guardian. It works once, for an hour. Whoever uses it
   * has full care of your children.
   */
  async makeFamilyCode(body?: m.Confirmation | undefined): Promise<m.TransferCode> {
    const call: Call = { method: "POST", path: `/me/family/code`, body };
    return await this.connection.send<m.TransferCode>(call);
  }

  /**
   * Become a guardian of a code's family. Your own children come too, and stay in that
   * family if you leave it or are removed.
   */
  async joinFamily(body: m.FamilyInvitation): Promise<m.Family> {
    const call: Call = { method: "POST", path: `/me/family/join`, body };
    return await this.connection.send<m.Family>(call);
  }

  /**
   * Leave your family, or remove a guardian who joined after you. The children stay, and the
   * tokens that this guardian fetched for them end.
   */
  async removeGuardian(player: string, body?: m.Confirmation | undefined): Promise<void> {
    const call: Call = { method: "DELETE", path: `/me/family/guardians/${encodeURIComponent(player)}`, body };
    await this.connection.send(call);
  }

  /** List your children, oldest account first. */
  async listChildren(): Promise<Listing<m.Child>> {
    const call: Call = { method: "GET", path: `/me/children`, isSafeToRepeat: true };
    return Listing.fetch(this.connection, call, (it: m.Child) => it);
  }

  /**
   * Make an account for a child. With a random UUID as its `Idempotency-Key`, it is safe to
   * send again for ten minutes.
   */
  async addChild(body: m.NewChild, idempotencyKey: string = this.connection.newKey()): Promise<m.Session> {
    const call: Call = { method: "POST", path: `/me/children`, body, idempotencyKey, isSafeToRepeat: true };
    return await this.connection.send<m.Session>(call);
  }

  /** Change a child's nickname or avatar. */
  async updateChild(player: string, body: m.ChildChanges): Promise<m.Child> {
    const call: Call = { method: "PATCH", path: `/me/children/${encodeURIComponent(player)}`, body };
    return await this.connection.send<m.Child>(call);
  }

  /** Delete a child's account. `password` is your own. */
  async deleteChild(player: string, body?: m.Deletion | undefined): Promise<void> {
    const call: Call = { method: "DELETE", path: `/me/children/${encodeURIComponent(player)}`, body };
    await this.connection.send(call);
  }

  /**
   * Get a token for another of a child's devices. It can do all that the child can, so
   * nothing of theirs is secret from you.
   */
  async addChildToken(player: string, body?: m.NewDevice | undefined): Promise<m.Session> {
    const call: Call = { method: "POST", path: `/me/children/${encodeURIComponent(player)}/token`, body };
    return await this.connection.send<m.Session>(call);
  }

  /**
   * Make a code that signs a child's own device in. That device sends it to
   * `/auth/transfer`. It works once, for ten minutes.
   */
  async makePairingCode(player: string, body?: m.Confirmation | undefined): Promise<m.TransferCode> {
    const call: Call = { method: "POST", path: `/me/children/${encodeURIComponent(player)}/pairing_code`, body };
    return await this.connection.send<m.TransferCode>(call);
  }

  /**
   * Make a child's account their own. It becomes a guest's for good, with its matches and
   * devices, and can be upgraded. Its friendships with children wait for approval again.
   */
  async growUp(player: string, body?: m.Confirmation | undefined): Promise<m.User> {
    const call: Call = { method: "POST", path: `/me/children/${encodeURIComponent(player)}/grow_up`, body };
    return await this.connection.send<m.User>(call);
  }

  /** Get all that is held on a child. */
  async exportChild(player: string): Promise<m.Export> {
    const call: Call = { method: "GET", path: `/me/children/${encodeURIComponent(player)}/export`, isSafeToRepeat: true };
    return decode.toExport(await this.connection.send<m.Export>(call));
  }

  /** List a child's devices, newest first. */
  async listChildDevices(player: string, query: { cursor?: string | undefined; limit?: number | undefined } = {}): Promise<Listing<m.Device>> {
    const call: Call = { method: "GET", path: `/me/children/${encodeURIComponent(player)}/devices`, query, isSafeToRepeat: true };
    return Listing.fetch(this.connection, call, (it: m.Device) => it);
  }

  /** Sign them all out. */
  async revokeChildDevices(player: string): Promise<void> {
    const call: Call = { method: "DELETE", path: `/me/children/${encodeURIComponent(player)}/devices` };
    await this.connection.send(call);
  }

  /** Sign one out. */
  async revokeChildDevice(player: string, device: string): Promise<void> {
    const call: Call = { method: "DELETE", path: `/me/children/${encodeURIComponent(player)}/devices/${encodeURIComponent(device)}` };
    await this.connection.send(call);
  }

  /** List a child's matches, as they see them. To watch one, get it with your own token. */
  async listChildMatches(player: string, query: { cursor?: string | undefined; game?: string | undefined; limit?: number | undefined; my_turn?: boolean | undefined; opponent?: string | undefined; status?: string | undefined } = {}): Promise<Listing<m.MatchSummary>> {
    const call: Call = { method: "GET", path: `/me/children/${encodeURIComponent(player)}/matches`, query, isSafeToRepeat: true };
    return Listing.fetch(this.connection, call, (it: m.MatchSummary) => decode.toMatchSummary(it));
  }

  /**
   * Open a match that a child hosts. Your other children in `invite` are seated at once. The
   * answer is as the host sees it.
   */
  async createChildMatch<G extends string>(player: string, body: m.NewMatch<G>, idempotencyKey: string = this.connection.newKey()): Promise<m.Match> {
    const call: Call = { method: "POST", path: `/me/children/${encodeURIComponent(player)}/matches`, body, idempotencyKey, isSafeToRepeat: true };
    return decode.toMatch(await this.connection.send<m.Match>(call));
  }

  /**
   * Take a child out of a match. It declines an invitation, leaves a lobby or resigns,
   * whichever fits.
   */
  async takeChildOut(player: string, id: string): Promise<void> {
    const call: Call = { method: "POST", path: `/me/children/${encodeURIComponent(player)}/matches/${encodeURIComponent(id)}/leave` };
    await this.connection.send(call);
  }

  /** Get a child's preferences. */
  async getChildPreferences(player: string): Promise<m.Preferences> {
    const call: Call = { method: "GET", path: `/me/children/${encodeURIComponent(player)}/preferences`, isSafeToRepeat: true };
    return await this.connection.send<m.Preferences>(call);
  }

  /**
   * Change some of them. While quiet hours that you set are on, the child can change neither
   * them nor the zone.
   */
  async updateChildPreferences(player: string, body: m.PreferencesChanges): Promise<m.Preferences> {
    const call: Call = { method: "PATCH", path: `/me/children/${encodeURIComponent(player)}/preferences`, body };
    return await this.connection.send<m.Preferences>(call);
  }

  /** Get a child's vacation. */
  async getChildVacation(player: string): Promise<m.Vacation> {
    const call: Call = { method: "GET", path: `/me/children/${encodeURIComponent(player)}/vacation`, isSafeToRepeat: true };
    return await this.connection.send<m.Vacation>(call);
  }

  /** Begin it now, or move its end. */
  async setChildVacation(player: string, body: m.NewVacation): Promise<m.Vacation> {
    const call: Call = { method: "PUT", path: `/me/children/${encodeURIComponent(player)}/vacation`, body, isSafeToRepeat: true };
    return await this.connection.send<m.Vacation>(call);
  }

  /** End it early. */
  async endChildVacation(player: string): Promise<void> {
    const call: Call = { method: "DELETE", path: `/me/children/${encodeURIComponent(player)}/vacation` };
    await this.connection.send(call);
  }

  /** Get the code with which somebody asks to be a child's friend. */
  async getChildFriendCode(player: string): Promise<m.FriendCode> {
    const call: Call = { method: "GET", path: `/me/children/${encodeURIComponent(player)}/friend_code`, isSafeToRepeat: true };
    return await this.connection.send<m.FriendCode>(call);
  }

  /** Replace it. */
  async replaceChildFriendCode(player: string): Promise<m.FriendCode> {
    const call: Call = { method: "POST", path: `/me/children/${encodeURIComponent(player)}/friend_code` };
    return await this.connection.send<m.FriendCode>(call);
  }

  /** List a child's friends, newest first, under the names that the child sees. */
  async listChildFriends(player: string, query: { cursor?: string | undefined; limit?: number | undefined } = {}): Promise<Listing<m.Friend>> {
    const call: Call = { method: "GET", path: `/me/children/${encodeURIComponent(player)}/friends`, query, isSafeToRepeat: true };
    return Listing.fetch(this.connection, call, (it: m.Friend) => it);
  }

  /**
   * Make a child friends with a code's owner. Another child's code gives 202: they are
   * friends once that child's guardian approves.
   */
  async addChildFriend(player: string, body: m.FriendCode): Promise<m.Friend> {
    const call: Call = { method: "POST", path: `/me/children/${encodeURIComponent(player)}/friends`, body };
    return await this.connection.send<m.Friend>(call);
  }

  /**
   * Make a child friends with a friend of the family. It needs no code, and answers a
   * `missing_friendship`. For another child, it gives 202.
   */
  async askFamilyFriend(player: string, friend: string, body: m.OptionalFriendName): Promise<m.Friend> {
    const call: Call = { method: "PUT", path: `/me/children/${encodeURIComponent(player)}/friends/${encodeURIComponent(friend)}`, body, isSafeToRepeat: true };
    return await this.connection.send<m.Friend>(call);
  }

  /** Change the name that a child sees for a friend. */
  async renameChildFriend(player: string, friend: string, body: m.FriendName): Promise<m.Friend> {
    const call: Call = { method: "PATCH", path: `/me/children/${encodeURIComponent(player)}/friends/${encodeURIComponent(friend)}`, body };
    return await this.connection.send<m.Friend>(call);
  }

  /**
   * End one of a child's friendships. The two part in any lobby. A match that has started
   * goes on.
   */
  async removeChildFriend(player: string, friend: string): Promise<void> {
    const call: Call = { method: "DELETE", path: `/me/children/${encodeURIComponent(player)}/friends/${encodeURIComponent(friend)}` };
    await this.connection.send(call);
  }

  /** List who asks to be a child's friend, newest first. */
  async listFriendRequests(player: string, query: { cursor?: string | undefined; limit?: number | undefined } = {}): Promise<Listing<m.FriendRequest>> {
    const call: Call = { method: "GET", path: `/me/children/${encodeURIComponent(player)}/friend_requests`, query, isSafeToRepeat: true };
    return Listing.fetch(this.connection, call, (it: m.FriendRequest) => it);
  }

  /**
   * Approve a request. If the asker is a child, their guardian is asked in turn about any
   * `siblings`.
   */
  async approveFriendRequest(player: string, friend: string, body?: m.Approval | undefined): Promise<m.Friend> {
    const call: Call = { method: "POST", path: `/me/children/${encodeURIComponent(player)}/friend_requests/${encodeURIComponent(friend)}`, body };
    return await this.connection.send<m.Friend>(call);
  }

  /**
   * Refuse it. The asker is not told. The child's code is replaced, so that they cannot ask
   * again.
   */
  async refuseFriendRequest(player: string, friend: string): Promise<void> {
    const call: Call = { method: "DELETE", path: `/me/children/${encodeURIComponent(player)}/friend_requests/${encodeURIComponent(friend)}` };
    await this.connection.send(call);
  }

  /** List the people whom you have blocked, newest first. */
  async listBlocks(query: { cursor?: string | undefined; limit?: number | undefined } = {}): Promise<Listing<m.Block>> {
    const call: Call = { method: "GET", path: `/me/blocks`, query, isSafeToRepeat: true };
    return Listing.fetch(this.connection, call, (it: m.Block) => it);
  }

  /**
   * Block a player. Neither of you can then invite or nudge the other, or be seated with
   * them by quick match or browsing. It covers their family, and an adult's own. They are
   * not told.
   */
  async block(player: string): Promise<void> {
    const call: Call = { method: "PUT", path: `/me/blocks/${encodeURIComponent(player)}`, isSafeToRepeat: true };
    await this.connection.send(call);
  }

  /** Unblock them. */
  async unblock(player: string): Promise<void> {
    const call: Call = { method: "DELETE", path: `/me/blocks/${encodeURIComponent(player)}` };
    await this.connection.send(call);
  }

  /**
   * Propose a pause, or agree to one. The match is paused when every person still playing
   * has called this. Your consent lapses after three days, or when you next move. A pause
   * lasts 30 days at most.
   */
  async pause(id: string): Promise<m.Match> {
    const call: Call = { method: "POST", path: `/matches/${encodeURIComponent(id)}/pause` };
    return decode.toMatch(await this.connection.send<m.Match>(call));
  }

  /** End a pause, or turn down a proposed one. */
  async resume(id: string): Promise<m.Match> {
    const call: Call = { method: "POST", path: `/matches/${encodeURIComponent(id)}/resume` };
    return decode.toMatch(await this.connection.send<m.Match>(call));
  }

  /**
   * Call a match off, or agree to that. Until each person has moved, this aborts the match.
   * Against strangers that is limited. Later, every person still playing must call it. Your
   * consent lapses as for a pause.
   */
  async callOff(id: string): Promise<m.Match> {
    const call: Call = { method: "POST", path: `/matches/${encodeURIComponent(id)}/call_off` };
    return decode.toMatch(await this.connection.send<m.Match>(call));
  }

  /** Take your consent back. */
  async takeBackCallOff(id: string): Promise<m.Match> {
    const call: Call = { method: "DELETE", path: `/matches/${encodeURIComponent(id)}/call_off` };
    return decode.toMatch(await this.connection.send<m.Match>(call));
  }

  /**
   * Add time to an opponent's turn. With the `Idempotency-Key` of an earlier gift in this
   * match, it adds nothing more. The header `Idempotent-Replayed` is then `true`.
   */
  async giveTime(id: string, body?: m.Gift | undefined, idempotencyKey: string = this.connection.newKey()): Promise<m.Match> {
    const call: Call = { method: "POST", path: `/matches/${encodeURIComponent(id)}/give_time`, body, idempotencyKey, isSafeToRepeat: true };
    return decode.toMatch(await this.connection.send<m.Match>(call));
  }

  /** Nudge whoever is waited on. A match allows one nudge in 12 hours. */
  async nudge(id: string): Promise<m.Match> {
    const call: Call = { method: "POST", path: `/matches/${encodeURIComponent(id)}/nudge` };
    return decode.toMatch(await this.connection.send<m.Match>(call));
  }

  /** Get your vacation. */
  async getVacation(): Promise<m.Vacation> {
    const call: Call = { method: "GET", path: `/me/vacation`, isSafeToRepeat: true };
    return await this.connection.send<m.Vacation>(call);
  }

  /**
   * Go on vacation now, or move its end. It stops your clocks in matches that allow it, for
   * up to 30 days in any year.
   */
  async setVacation(body: m.NewVacation): Promise<m.Vacation> {
    const call: Call = { method: "PUT", path: `/me/vacation`, body, isSafeToRepeat: true };
    return await this.connection.send<m.Vacation>(call);
  }

  /** Come back early. */
  async endVacation(): Promise<void> {
    const call: Call = { method: "DELETE", path: `/me/vacation` };
    await this.connection.send(call);
  }

  /** List the last 100 phrases that you have heard here, oldest first. */
  async listPhrases(id: string): Promise<m.PhrasePage> {
    const call: Call = { method: "GET", path: `/matches/${encodeURIComponent(id)}/phrases`, isSafeToRepeat: true };
    return await this.connection.send<m.PhrasePage>(call);
  }

  /**
   * Say a phrase to the others at the table. The same one again within ten seconds adds
   * nothing.
   */
  async sayPhrase(id: string, body: m.NewPhrase): Promise<m.Phrase> {
    const call: Call = { method: "POST", path: `/matches/${encodeURIComponent(id)}/phrases`, body };
    return await this.connection.send<m.Phrase>(call);
  }

  /** Hear no more phrases in this match. The others are not told. */
  async mutePhrases(id: string): Promise<void> {
    const call: Call = { method: "PUT", path: `/matches/${encodeURIComponent(id)}/phrases/mute`, isSafeToRepeat: true };
    await this.connection.send(call);
  }

  /** Hear them again. */
  async unmutePhrases(id: string): Promise<void> {
    const call: Call = { method: "DELETE", path: `/matches/${encodeURIComponent(id)}/phrases/mute` };
    await this.connection.send(call);
  }

  /**
   * Get a game's leaderboard, and your own place. Whoever may not play strangers, as a child
   * may not, has only `scope=friends`.
   */
  async getLeaderboard(game: string, query: { cursor?: string | undefined; limit?: number | undefined; scope?: string | undefined } = {}): Promise<m.Leaderboard> {
    const call: Call = { method: "GET", path: `/leaderboards/${encodeURIComponent(game)}`, query, isSafeToRepeat: true };
    return await this.connection.send<m.Leaderboard>(call);
  }

  /** List your clubs and your children's, newest first. */
  async listClubs(): Promise<Listing<m.Club>> {
    const call: Call = { method: "GET", path: `/clubs`, isSafeToRepeat: true };
    return Listing.fetch(this.connection, call, (it: m.Club) => it);
  }

  /** Make a club that you lead. */
  async createClub(body: m.ClubNaming, idempotencyKey: string = this.connection.newKey()): Promise<m.Club> {
    const call: Call = { method: "POST", path: `/clubs`, body, idempotencyKey, isSafeToRepeat: true };
    return await this.connection.send<m.Club>(call);
  }

  /**
   * Ask to join a club, or ask for your child. It waits for a leader. Asking again changes
   * nothing.
   */
  async joinClub(body: m.JoinClub): Promise<m.ClubJoining> {
    const call: Call = { method: "POST", path: `/clubs/join`, body };
    return await this.connection.send<m.ClubJoining>(call);
  }

  /** See the club that a code leads to. */
  async previewClubCode(code: string): Promise<m.ClubPreview> {
    const call: Call = { method: "GET", path: `/club_codes/${encodeURIComponent(code)}`, isSafeToRepeat: true };
    return await this.connection.send<m.ClubPreview>(call);
  }

  /** Report that club's name to staff. */
  async reportClubCode(code: string): Promise<void> {
    const call: Call = { method: "POST", path: `/club_codes/${encodeURIComponent(code)}/report` };
    await this.connection.send(call);
  }

  /** List your requests to join clubs and your children's, newest first. */
  async listOwnClubRequests(): Promise<Listing<m.ClubJoining>> {
    const call: Call = { method: "GET", path: `/me/club_requests`, isSafeToRepeat: true };
    return Listing.fetch(this.connection, call, (it: m.ClubJoining) => it);
  }

  /** Get a club. */
  async getClub(club: string): Promise<m.Club> {
    const call: Call = { method: "GET", path: `/clubs/${encodeURIComponent(club)}`, isSafeToRepeat: true };
    return await this.connection.send<m.Club>(call);
  }

  /** Rename a club that you lead. Each child keeps the name that their guardian saw. */
  async renameClub(club: string, body: m.ClubNaming): Promise<m.Club> {
    const call: Call = { method: "PATCH", path: `/clubs/${encodeURIComponent(club)}`, body };
    return await this.connection.send<m.Club>(call);
  }

  /**
   * Close a club for good. Only its first leader can. Its members are told, and its leagues
   * are cancelled.
   */
  async closeClub(club: string): Promise<void> {
    const call: Call = { method: "DELETE", path: `/clubs/${encodeURIComponent(club)}` };
    await this.connection.send(call);
  }

  /** Replace a club's code. */
  async replaceClubCode(club: string): Promise<m.Club> {
    const call: Call = { method: "POST", path: `/clubs/${encodeURIComponent(club)}/code` };
    return await this.connection.send<m.Club>(call);
  }

  /** Report a club's name to staff. */
  async reportClub(club: string): Promise<void> {
    const call: Call = { method: "POST", path: `/clubs/${encodeURIComponent(club)}/report` };
    await this.connection.send(call);
  }

  /** List who asks to join a club, newest first. */
  async listClubRequests(club: string, query: { cursor?: string | undefined; limit?: number | undefined } = {}): Promise<Listing<m.ClubRequest>> {
    const call: Call = { method: "GET", path: `/clubs/${encodeURIComponent(club)}/requests`, query, isSafeToRepeat: true };
    return Listing.fetch(this.connection, call, (it: m.ClubRequest) => it);
  }

  /** Admit them. The guardians of the club's children are told of a new child. */
  async admitMember(club: string, player: string): Promise<m.ClubMember> {
    const call: Call = { method: "POST", path: `/clubs/${encodeURIComponent(club)}/requests/${encodeURIComponent(player)}` };
    return await this.connection.send<m.ClubMember>(call);
  }

  /** Refuse a request, or take back your own or your child's. Nobody is told. */
  async dropClubRequest(club: string, player: string): Promise<void> {
    const call: Call = { method: "DELETE", path: `/clubs/${encodeURIComponent(club)}/requests/${encodeURIComponent(player)}` };
    await this.connection.send(call);
  }

  /**
   * List a club's members, newest first. Its children are listed only for each other, their
   * guardians and the leaders.
   */
  async listMembers(club: string, query: { cursor?: string | undefined; limit?: number | undefined } = {}): Promise<Listing<m.ClubMember>> {
    const call: Call = { method: "GET", path: `/clubs/${encodeURIComponent(club)}/members`, query, isSafeToRepeat: true };
    return Listing.fetch(this.connection, call, (it: m.ClubMember) => it);
  }

  /**
   * Leave a club, take your child out, or remove a member. They forfeit what is left of its
   * leagues. If the last leader leaves, the club closes.
   */
  async removeMember(club: string, player: string): Promise<void> {
    const call: Call = { method: "DELETE", path: `/clubs/${encodeURIComponent(club)}/members/${encodeURIComponent(player)}` };
    await this.connection.send(call);
  }

  /** Make a member a leader. The guardians of the club's children are told. */
  async addLeader(club: string, player: string): Promise<m.ClubMember> {
    const call: Call = { method: "PUT", path: `/clubs/${encodeURIComponent(club)}/leaders/${encodeURIComponent(player)}`, isSafeToRepeat: true };
    return await this.connection.send<m.ClubMember>(call);
  }

  /** Step down, or make a later leader a member again. */
  async removeLeader(club: string, player: string): Promise<void> {
    const call: Call = { method: "DELETE", path: `/clubs/${encodeURIComponent(club)}/leaders/${encodeURIComponent(player)}` };
    await this.connection.send(call);
  }

  /** Change the name that a child sees for a club. */
  async renameChildClub(player: string, club: string, body: m.ClubNaming): Promise<void> {
    const call: Call = { method: "PATCH", path: `/me/children/${encodeURIComponent(player)}/clubs/${encodeURIComponent(club)}`, body };
    await this.connection.send(call);
  }

  /** List a child's clubmates from other families, newest first. */
  async listClubmates(player: string, club: string, query: { cursor?: string | undefined; limit?: number | undefined } = {}): Promise<Listing<m.Clubmate>> {
    const call: Call = { method: "GET", path: `/me/children/${encodeURIComponent(player)}/clubs/${encodeURIComponent(club)}/clubmates`, query, isSafeToRepeat: true };
    return Listing.fetch(this.connection, call, (it: m.Clubmate) => it);
  }

  /**
   * Approve the names that a child sees for clubmates. To approve a whole class, send back
   * each `nickname` that you were shown.
   */
  async approveClubmateNames(player: string, club: string, body: m.ClubmateNames): Promise<void> {
    const call: Call = { method: "PATCH", path: `/me/children/${encodeURIComponent(player)}/clubs/${encodeURIComponent(club)}/clubmates`, body };
    await this.connection.send(call);
  }

  /**
   * Refuse a clubmate for your child. It holds in every club, and ends any friendship. They
   * are not told. The two part in any lobby, and are not paired again. A match that has
   * started goes on.
   */
  async refuseClubmate(player: string, club: string, clubmate: string): Promise<void> {
    const call: Call = { method: "PUT", path: `/me/children/${encodeURIComponent(player)}/clubs/${encodeURIComponent(club)}/clubmates/${encodeURIComponent(clubmate)}/refusal`, isSafeToRepeat: true };
    await this.connection.send(call);
  }

  /** Allow them again. */
  async allowClubmate(player: string, club: string, clubmate: string): Promise<void> {
    const call: Call = { method: "DELETE", path: `/me/children/${encodeURIComponent(player)}/clubs/${encodeURIComponent(club)}/clubmates/${encodeURIComponent(clubmate)}/refusal` };
    await this.connection.send(call);
  }

  /** Open a league in a club that you lead. */
  async createLeague<G extends string>(body: m.NewLeague<G>, idempotencyKey: string = this.connection.newKey()): Promise<m.League> {
    const call: Call = { method: "POST", path: `/leagues`, body, idempotencyKey, isSafeToRepeat: true };
    return decode.toLeague(await this.connection.send<m.League>(call));
  }

  /** List a club's leagues, newest first. */
  async listLeagues(club: string, query: { cursor?: string | undefined; limit?: number | undefined } = {}): Promise<Listing<m.LeagueSummary>> {
    const call: Call = { method: "GET", path: `/clubs/${encodeURIComponent(club)}/leagues`, query, isSafeToRepeat: true };
    return Listing.fetch(this.connection, call, (it: m.LeagueSummary) => decode.toLeagueSummary(it));
  }

  /** Get a league, with its standings. */
  async getLeague(league: string): Promise<m.League> {
    const call: Call = { method: "GET", path: `/leagues/${encodeURIComponent(league)}`, isSafeToRepeat: true };
    return decode.toLeague(await this.connection.send<m.League>(call));
  }

  /** Enter a league, or enter your child. */
  async enterLeague(league: string, body?: m.Entrant | undefined): Promise<m.League> {
    const call: Call = { method: "POST", path: `/leagues/${encodeURIComponent(league)}/entry`, body };
    return decode.toLeague(await this.connection.send<m.League>(call));
  }

  /**
   * Withdraw, or withdraw your child. After the start, this forfeits the matches that are
   * left. Played results stand.
   */
  async withdrawFromLeague(league: string, body?: m.Entrant | undefined): Promise<void> {
    const call: Call = { method: "DELETE", path: `/leagues/${encodeURIComponent(league)}/entry`, body };
    await this.connection.send(call);
  }

  /**
   * Start a league. Its matches are dealt in the background, while `starting` is true. It
   * can be sent twice.
   */
  async startLeague(league: string): Promise<m.League> {
    const call: Call = { method: "POST", path: `/leagues/${encodeURIComponent(league)}/start` };
    return decode.toLeague(await this.connection.send<m.League>(call));
  }

  /** Cancel a league. The matches that are left are called off, and the entrants are told. */
  async cancelLeague(league: string): Promise<m.League> {
    const call: Call = { method: "POST", path: `/leagues/${encodeURIComponent(league)}/cancel` };
    return decode.toLeague(await this.connection.send<m.League>(call));
  }

  /**
   * List a league's matches, newest first. Only a match's players and their guardians can
   * open it.
   */
  async listLeagueMatches(league: string, query: { cursor?: string | undefined; limit?: number | undefined } = {}): Promise<Listing<m.MatchSummary>> {
    const call: Call = { method: "GET", path: `/leagues/${encodeURIComponent(league)}/matches`, query, isSafeToRepeat: true };
    return Listing.fetch(this.connection, call, (it: m.MatchSummary) => decode.toMatchSummary(it));
  }

  /** List the games on offer. */
  async listGames(): Promise<Listing<m.Game>> {
    const call: Call = { method: "GET", path: `/games`, isSafeToRepeat: true };
    return Listing.fetch(this.connection, call, (it: m.Game) => decode.toGame(it));
  }

  /** Get a game, even one that is no longer on offer. */
  async getGame(game: string): Promise<m.Game> {
    const call: Call = { method: "GET", path: `/games/${encodeURIComponent(game)}`, isSafeToRepeat: true };
    return decode.toGame(await this.connection.send<m.Game>(call));
  }

  /**
   * Draw another generated name. It is shown if your own name is not. A guest who never
   * chose a name gets it as `username`.
   */
  async drawGeneratedName(): Promise<m.User> {
    const call: Call = { method: "POST", path: `/me/generated_name` };
    return await this.connection.send<m.User>(call);
  }

  /** Record that you accept the terms. A guardian accepts for their children too. */
  async acceptTerms(body: m.Terms): Promise<m.User> {
    const call: Call = { method: "PUT", path: `/me/terms`, body, isSafeToRepeat: true };
    return await this.connection.send<m.User>(call);
  }

  /** List your app's data, by key. */
  async listData(): Promise<Listing<m.DataValue>> {
    const call: Call = { method: "GET", path: `/me/data`, isSafeToRepeat: true };
    return Listing.fetch(this.connection, call, (it: m.DataValue) => it);
  }

  /** Get a value of your app's data. */
  async getData(key: string): Promise<m.DataValue> {
    const call: Call = { method: "GET", path: `/me/data/${encodeURIComponent(key)}`, isSafeToRepeat: true };
    return await this.connection.send<m.DataValue>(call);
  }

  /**
   * Store a value. Send `If-Match`, or `If-None-Match: *` for a new key. With neither, the
   * last write wins.
   */
  async setData(key: string, body: m.NewDataValue, { ifMatch, ifNoneMatch }: { ifMatch?: string | undefined; ifNoneMatch?: string | undefined } = {}, idempotencyKey: string = this.connection.newKey()): Promise<m.DataValue> {
    const call: Call = { method: "PUT", path: `/me/data/${encodeURIComponent(key)}`, body, headers: { "If-Match": ifMatch, "If-None-Match": ifNoneMatch }, idempotencyKey, isSafeToRepeat: true };
    return await this.connection.send<m.DataValue>(call);
  }

  /** Delete a value. */
  async deleteData(key: string, { ifMatch }: { ifMatch?: string | undefined } = {}): Promise<void> {
    const call: Call = { method: "DELETE", path: `/me/data/${encodeURIComponent(key)}`, headers: { "If-Match": ifMatch } };
    await this.connection.send(call);
  }

  /** List the devices that are signed in, newest first. */
  async listDevices(query: { cursor?: string | undefined; limit?: number | undefined } = {}): Promise<Listing<m.Device>> {
    const call: Call = { method: "GET", path: `/me/devices`, query, isSafeToRepeat: true };
    return Listing.fetch(this.connection, call, (it: m.Device) => it);
  }

  /**
   * Sign them all out. The one that asks is spared if its token is the only way into the
   * account.
   */
  async revokeDevices(query: { keep_current?: boolean | undefined } = {}): Promise<void> {
    const call: Call = { method: "DELETE", path: `/me/devices`, query };
    await this.connection.send(call);
  }

  /** Sign one out. */
  async revokeDevice(device: string): Promise<void> {
    const call: Call = { method: "DELETE", path: `/me/devices/${encodeURIComponent(device)}` };
    await this.connection.send(call);
  }

  /** Sign up. */
  async register(body: m.Registration): Promise<m.Session> {
    const call: Call = { method: "POST", path: `/auth/register`, body, token: "replace" };
    return await this.connection.send<m.Session>(call);
  }

  /**
   * Start as a guest, with a generated name. The token is a guest's only way in, so keep it
   * until they upgrade. With a random UUID as its `Idempotency-Key`, the same request within
   * ten minutes gives the same guest and token.
   */
  async startAsGuest(body?: m.NewGuest | undefined, idempotencyKey: string = this.connection.newKey()): Promise<m.Session> {
    const call: Call = { method: "POST", path: `/auth/guest`, body, idempotencyKey, isSafeToRepeat: true, token: "replace" };
    return await this.connection.send<m.Session>(call);
  }

  /**
   * Turn a guest into a full account. The id, the matches and the token stay the same. It
   * also gives a password to an account that has only Apple or Google.
   */
  async upgrade(body: m.NewAccount): Promise<m.Session> {
    const call: Call = { method: "POST", path: `/auth/upgrade`, body, token: "replace" };
    return await this.connection.send<m.Session>(call);
  }

  /** Sign in on this device. */
  async logIn(body: m.Credentials): Promise<m.Session> {
    const call: Call = { method: "POST", path: `/auth/login`, body, token: "replace" };
    return await this.connection.send<m.Session>(call);
  }

  /** Sign this device out. */
  async logOut(): Promise<void> {
    const call: Call = { method: "POST", path: `/auth/logout`, token: "forget" };
    await this.connection.send(call);
  }

  /**
   * Sign in with Apple, or link it. A new account gives 201. With a bearer token, it links
   * that account, and keeps the token.
   */
  async signInWithApple(body: m.AppleIdentityToken): Promise<m.Session> {
    const call: Call = { method: "POST", path: `/auth/apple`, body, token: "replace" };
    return await this.connection.send<m.Session>(call);
  }

  /**
   * Sign in with Google, or link it. A new account gives 201. With a bearer token, it links
   * that account, and keeps the token.
   */
  async signInWithGoogle(body: m.IdentityToken): Promise<m.Session> {
    const call: Call = { method: "POST", path: `/auth/google`, body, token: "replace" };
    return await this.connection.send<m.Session>(call);
  }

  /**
   * Make a code that signs another device in. It works once, for ten minutes, and only while
   * this device is signed in.
   */
  async makeTransferCode(body?: m.Confirmation | undefined): Promise<m.TransferCode> {
    const call: Call = { method: "POST", path: `/auth/transfer_code`, body };
    return await this.connection.send<m.TransferCode>(call);
  }

  /**
   * Sign in with that code. It takes a child's pairing code too. With a random UUID as its
   * `Idempotency-Key`, the same request again gives the same token.
   */
  async useTransferCode(body: m.Transfer, idempotencyKey: string = this.connection.newKey()): Promise<m.Session> {
    const call: Call = { method: "POST", path: `/auth/transfer`, body, idempotencyKey, isSafeToRepeat: true, token: "replace" };
    return await this.connection.send<m.Session>(call);
  }

  /** Mail the link that verifies your address again. */
  async sendVerification(): Promise<void> {
    const call: Call = { method: "POST", path: `/auth/send_verification` };
    await this.connection.send(call);
  }

  /** Verify an address. */
  async verifyEmail(body: m.Verification): Promise<void> {
    const call: Call = { method: "POST", path: `/auth/verify_email`, body };
    await this.connection.send(call);
  }

  /**
   * Ask for a link that resets a password. The answer is the same whether or not the address
   * has an account.
   */
  async forgotPassword(body: m.ForgottenPassword): Promise<void> {
    const call: Call = { method: "POST", path: `/auth/forgot_password`, body, token: "none" };
    await this.connection.send(call);
  }

  /** Reset a password, and sign in. Every other device is signed out. */
  async resetPassword(body: m.PasswordReset): Promise<m.Session> {
    const call: Call = { method: "POST", path: `/auth/reset_password`, body, token: "replace" };
    return await this.connection.send<m.Session>(call);
  }

  /** Change your password. Every other device is signed out. */
  async changePassword(body: m.PasswordChange): Promise<void> {
    const call: Call = { method: "POST", path: `/auth/change_password`, body };
    await this.connection.send(call);
  }

  /** List what is linked to your account. */
  async listIdentities(): Promise<Listing<m.Identity>> {
    const call: Call = { method: "GET", path: `/me/identities`, isSafeToRepeat: true };
    return Listing.fetch(this.connection, call, (it: m.Identity) => it);
  }

  /** Unlink `apple` or `google`. */
  async unlinkIdentity(provider: string, body?: m.Confirmation | undefined): Promise<void> {
    const call: Call = { method: "DELETE", path: `/me/identities/${encodeURIComponent(provider)}`, body };
    await this.connection.send(call);
  }

  /** Get your quiet hours, reminders and channels. */
  async getPreferences(): Promise<m.Preferences> {
    const call: Call = { method: "GET", path: `/me/preferences`, isSafeToRepeat: true };
    return await this.connection.send<m.Preferences>(call);
  }

  /** Change some of them. Fields and kinds that you leave out stay as they are. */
  async updatePreferences(body: m.PreferencesChanges): Promise<m.Preferences> {
    const call: Call = { method: "PATCH", path: `/me/preferences`, body };
    return await this.connection.send<m.Preferences>(call);
  }

  /** Read your inbox, newest first. */
  async listNotifications(query: { before?: string | undefined; cursor?: number | undefined; limit?: number | undefined; unread?: boolean | undefined } = {}): Promise<Listing<m.Notice>> {
    const call: Call = { method: "GET", path: `/me/notifications`, query, isSafeToRepeat: true };
    return Listing.fetch(this.connection, call, (it: m.Notice) => it);
  }

  /** Mark notifications read. */
  async markRead(body?: m.ReadNotifications | undefined): Promise<void> {
    const call: Call = { method: "POST", path: `/me/notifications/read`, body, isSafeToRepeat: true };
    await this.connection.send(call);
  }

  /** Have pushes sent to this device. */
  async registerPush(body: m.PushAddress): Promise<void> {
    const call: Call = { method: "PUT", path: `/me/push`, body, isSafeToRepeat: true };
    await this.connection.send(call);
  }

  /** Stop them. */
  async unregisterPush(): Promise<void> {
    const call: Call = { method: "DELETE", path: `/me/push` };
    await this.connection.send(call);
  }

  /** Get the server's version and time. */
  async getMeta(): Promise<m.Server> {
    const call: Call = { method: "GET", path: `/meta`, isSafeToRepeat: true, token: "none" };
    return await this.connection.send<m.Server>(call);
  }

  /** Get this OpenAPI document. */
  async getSchema(): Promise<Json> {
    const call: Call = { method: "GET", path: `/schema`, isSafeToRepeat: true, token: "none" };
    return await this.connection.send<Json>(call);
  }
}
