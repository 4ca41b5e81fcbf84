// Requests to the desk.

import { byId } from "./dom.js";

const PATIENCE = 10_000; // milliseconds
const UNREACHABLE = [502, 503, 504]; // what a proxy says of a desk that is down

export async function request(path, body) {
  const options = body && {
    method: "POST",
    headers: { "Content-Type": "application/json" },
    body: JSON.stringify(body),
  };
  const limit = new AbortController();
  const timer = setTimeout(() => limit.abort(), PATIENCE);
  let status, answer;
  try {
    const response = await fetch(`api/${path}`, { ...options, signal: limit.signal });
    if (response.ok) answer = await response.json();
    else status = response.status;
  } catch {
    // With neither a status nor an answer, it is reported below.
  }
  clearTimeout(timer);
  const isDown = !answer && (!status || UNREACHABLE.includes(status));
  byId("offline").hidden = !isDown;
  if (answer) return answer;
  if (status === 413) throw new Error("That is too long for a command.");
  if (!isDown) throw new Error(`The desk refused the request (${status}).`);
  const code = status ? ` (${status})` : "";
  throw new Error(`The desk did not answer${code}. Enter tries again, and never acts twice.`);
}

let queue = Promise.resolve();
let waiting = 0;
let changes = 0;

/** A request that changes something. It follows earlier ones, and is not sent if one fails. */
export function inTurn(path, body) {
  changes += 1;
  waiting += 1;
  const result = queue.then(() => request(path, body));
  queue = result;
  return result.finally(() => {
    if (!--waiting) queue = Promise.resolve();
  });
}

/** The desk's picture, or null if a change may have outdated it. It holds up no command. */
export async function latestPicture() {
  if (waiting) return null;
  const before = changes;
  const picture = await request("picture");
  return changes === before ? picture : null;
}
