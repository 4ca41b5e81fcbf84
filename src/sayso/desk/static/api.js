// Requests to the desk.

import { byId } from "./dom.js";

export async function request(path, body) {
  const options = body && {
    method: "POST",
    headers: { "Content-Type": "application/json" },
    body: JSON.stringify(body),
  };
  let response;
  try {
    response = await fetch(`api/${path}`, { ...options, signal: AbortSignal.timeout(15_000) });
  } catch {
    throw new Error("The desk did not answer. Enter tries again, and never acts twice.");
  } finally {
    byId("offline").hidden = Boolean(response);
  }
  if (response.status === 413) throw new Error("That is too long for a command.");
  if (!response.ok) throw new Error(`The desk refused the request (${response.status}).`);
  return response.json();
}

let queue = Promise.resolve();

/** Like `request`, but after all earlier ones, so that commands and pictures keep their order. */
export function inTurn(path, body) {
  const result = queue.then(() => request(path, body));
  queue = result.catch(() => {});
  return result;
}
