const TIMEOUT_SECONDS = 10;
const TOKEN_KEY = "sayso-token";

// The token lasts as long as the tab.
export const savedToken = () => sessionStorage.getItem(TOKEN_KEY) ?? "";
export const saveToken = (token) => sessionStorage.setItem(TOKEN_KEY, token);

// Slot values keep all their digits, which a JavaScript number may not hold.
const exact = (key, value, context) =>
  typeof value === "number" && context && String(value) !== context.source
    && (key === "value" || key === "amount") ? JSON.rawJSON(context.source) : value;

function decoded(text) {
  try {
    return JSON.parse(text, exact);
  } catch {
    return null; // a proxy's own page
  }
}

// Resolves to the answer, or throws an error whose message is for people.
export async function call(path, body) {
  const token = savedToken();
  const timeout = new AbortController();
  const timer = setTimeout(() => timeout.abort(), TIMEOUT_SECONDS * 1000);
  let response, answer;
  try {
    response = await fetch(path, {
      method: body ? "POST" : "GET",
      body: body && JSON.stringify(body),
      headers: { "Content-Type": "application/json", ...(token && { Authorization: `Bearer ${token}` }) },
      signal: timeout.signal,
    });
    answer = decoded(await response.text());
  } catch {
    throw new Error(timeout.signal.aborted
      ? `The server did not answer in ${TIMEOUT_SECONDS} seconds.`
      : "The server does not answer. Is it still running?");
  } finally {
    clearTimeout(timer);
  }
  if (response.ok && answer) return answer;
  if (response.status === 401) {
    saveToken("");
    dispatchEvent(new Event("locked"));
    throw new Error(token ? "That is not the token." : "");
  }
  throw new Error(answer?.detail ?? `The server cannot be reached (status ${response.status}). Try again in a moment.`);
}
