import { call, saveToken } from "./api.js";
import { answerCard, parseCard } from "./cards.js";
import { markIntents, showCatalog } from "./catalog.js";
import { byId, element, styled } from "./elements.js";
import { requestCard } from "./requests.js";

const timezone = Intl.DateTimeFormat().resolvedOptions().timeZone;
const input = byId("text");
let maxLength = Infinity;
let state = null; // of the open question
let context = null; // the command that ran last
let latest = 0; // answers can arrive out of order, and only the newest is shown
let conversation = { sending: Promise.resolve(), failures: 0 };

function showProblem(message) {
  byId("problem").textContent = message;
  byId("problem").hidden = !message;
}

function showCards(cards, intents = []) {
  byId("result").replaceChildren(...cards);
  byId("result").ariaBusy = false;
  byId("hint").hidden = Boolean(cards.length || input.value.trim());
  markIntents(intents);
}

function showResult(path, body, answer) {
  const cards = answer.parses.length ? answer.parses.map(parseCard) : [answerCard(body.text, answer)];
  showCards([...cards, requestCard(path, body, answer)], answer.parses.map((parse) => parse.intent));
}

function overLimit(text) {
  const [length, limit] = [[...text].length, maxLength].map((count) => count.toLocaleString("en"));
  return [...text].length > maxLength ? `That is ${length} characters long. The limit is ${limit}.` : "";
}

// The server keeps nothing, so a step can be tried too. It tells an answer from a new command.
async function preview() {
  const mine = ++latest;
  const text = input.value;
  showProblem(overLimit(text));
  if (!text.trim() || overLimit(text)) return showCards([]);
  const [path, body] = state ? ["step", { text, state, timezone }] : ["parse/all", { text, timezone }];
  byId("result").ariaBusy = true;
  try {
    const answer = await call(path, body);
    if (mine === latest) showResult(path, body, answer);
  } catch (error) {
    if (mine !== latest) return;
    showCards([]);
    showProblem(error.message);
  }
}

function showQuestion(reply) {
  state = reply.state;
  context = reply.context ?? null;
  byId("options").replaceChildren(
    ...reply.options.map((option) => element("button", { onclick: () => send(option) }, option)),
  );
  input.placeholder = state ? "Answer, or a command" : "Type a command";
}

function showTurn(row, status, ...content) {
  row.replaceChildren(styled("span", `badge ${status}`, status), element("span", {}, content));
  byId("turns").scrollTop = byId("turns").scrollHeight;
}

function send(text) {
  const mine = conversation;
  const failures = mine.failures;
  const turn = ++latest;
  const row = styled("p", "reply");
  byId("talk").hidden = false;
  byId("turns").append(element("p", { className: "said", dir: "auto" }, text), row);
  showTurn(row, "pending", "Waiting for the server…");
  showProblem("");
  input.focus();

  // Each step needs the state from the one before.
  mine.sending = mine.sending.then(async () => {
    if (mine !== conversation) return;
    try {
      // It would answer an older question than the one that its writer had in mind.
      if (state && mine.failures > failures) throw new Error("Not sent, since the message before it failed.");
      const body = { text, state, context, timezone };
      const reply = await call("step", body);
      if (mine !== conversation) return;
      showQuestion(reply);
      showTurn(row, reply.status, reply.message);
      if (input.value.trim()) preview();
      else if (turn === latest) showResult("step", body, reply);
    } catch (error) {
      mine.failures++;
      const again = element("button", { className: "link", onclick: () => (again.remove(), send(text)) }, "Try again");
      showTurn(row, "error", error.message, " ", again);
      if (turn === latest && !input.value.trim()) showCards([]);
    }
  });
}

function startOver() {
  conversation = { sending: Promise.resolve(), failures: 0 };
  byId("talk").hidden = true;
  byId("turns").replaceChildren();
  showQuestion({ state: null, options: [] });
  input.focus();
  preview();
}

function tryOut(text) {
  input.value = text;
  input.focus();
  preview();
}

function setLocked(locked) {
  byId("login").hidden = !locked;
  for (const id of ["ask", "work", "catalog"]) byId(id).hidden = locked;
  byId(locked ? "token" : "text").focus();
}

async function start() {
  try {
    const model = await call("model");
    maxLength = model.max_text_length;
    byId("about").textContent = `${model.arch} · ${model.language} · ${Object.keys(model.intents).length} intents`;
    showCatalog(model, tryOut);
    setLocked(false);
    preview(); // the browser may have put a text back
  } catch (error) {
    showProblem(error.message);
  }
}

addEventListener("locked", () => setLocked(true));
input.addEventListener("input", preview);
byId("start-over").addEventListener("click", startOver);
byId("ask").addEventListener("submit", (event) => {
  event.preventDefault();
  const text = input.value;
  if (!text.trim() || overLimit(text)) return;
  input.value = "";
  send(text);
});
byId("login").addEventListener("submit", (event) => {
  event.preventDefault();
  saveToken(byId("token").value.trim());
  byId("token").value = "";
  start();
});
start();
