import { now } from "./api.js";

export const words = (name) => String(name).replaceAll("_", " ").replace(/^./, (first) => first.toUpperCase());

export const nameOf = (match, seat) => (seat === match.you ? "You" : match.seats[seat].player.username);

export function timeLeft({ deadline }) {
  if (!deadline) return "clock stopped";
  const minutes = Math.max(0, Math.round((Date.parse(deadline) - now()) / 60_000));
  if (minutes < 90) return `${minutes} min left`;
  return minutes < 48 * 60 ? `${Math.round(minutes / 60)} h left` : `${Math.round(minutes / 1440)} days left`;
}

export const myQuestion = (match) => match.status === "active" && match.waiting_on.find(({ seat }) => seat === match.you);

/** How a match stands, in one line. */
export function standing(match) {
  const names = (seats) => seats.map(({ seat }) => nameOf(match, seat)).join(" and ");
  const own = match.seats[match.you];
  if (own && own.status !== "playing" && !match.ended_at) return `You ${own.status}`;
  switch (match.status) {
    case "open":
      return `Waiting for ${match.seat_count - match.seats.length} more to join`;
    case "active":
      return myQuestion(match)
        ? `Your turn · ${timeLeft(myQuestion(match))}`
        : `Waiting for ${names(match.waiting_on)} · ${timeLeft(match.waiting_on[0])}`;
    case "finished":
      return `${names(match.seats.filter(({ rank }) => rank === 1))} won`;
    case "aborted":
      return "Called off";
    default:
      return match.paused_by_staff ? "Paused by staff" : words(match.status);
  }
}
