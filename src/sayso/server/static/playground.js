import { byId, element, styled, table } from "./elements.js";

const COLOURS = 5;
const timezone = Intl.DateTimeFormat().resolvedOptions().timeZone;
const input = byId("text");
let token = "";
let state = null;
let latest = 0; // answers can arrive out of order, and only the newest is shown
let sending = Promise.resolve();

// Slot values keep all their digits, which a JavaScript number may not hold.
const exact = (key, value, context) =>
  typeof value === "number" && context && String(value) !== context.source
    && (key === "value" || key === "amount") ? JSON.rawJSON(context.source) : value;

async function call(path, body) {
  const problem = byId("problem");
  try {
    const response = await fetch(path, {
      method: body ? "POST" : "GET",
      body: body && JSON.stringify({ ...body, timezone }),
      headers: { "Content-Type": "application/json", ...(token && { Authorization: `Bearer ${token}` }) },
    });
    const answer = JSON.parse(await response.text(), exact);
    byId("login").hidden = response.status !== 401;
    problem.hidden = response.ok || (response.status === 401 && !token);
    problem.textContent = response.status === 401 ? "That is not the token." : answer.detail ?? "";
    return response.ok ? answer : null;
  } catch {
    problem.hidden = false;
    problem.textContent = "The server does not answer. Is it still running?";
    return null;
  }
}

const shown = (value) => (typeof value === "string" ? value : JSON.stringify(value));
const colour = (index) => `slot-${index % COLOURS}`;

function highlighted({ text, slots }) {
  const characters = [...text]; // offsets count code points
  const between = (start, end) => characters.slice(start, end).join("");
  const pieces = slots.map((slot, index) => [
    between(slots[index - 1]?.end ?? 0, slot.start),
    element("mark", { className: colour(index), title: slot.name }, slot.text),
  ]);
  return element("p", { className: "sentence", dir: "auto" }, pieces, between(slots.at(-1)?.end ?? 0));
}

function slotRow({ name, text, value, alternatives = [] }, index) {
  const others = alternatives.map(shown).filter((other) => other !== shown(value));
  return [
    styled("mark", colour(index), name),
    text,
    [
      value === null ? styled("span", "quiet", "unresolved") : element("code", {}, shown(value)),
      others.length && styled("span", "quiet", ` may be ${others.join(" or ")}`),
    ],
  ];
}

function showParse(parse) {
  const { intent, decision, confidence, reasons, slots } = parse;
  const json = element(
    "details", { open: byId("result").querySelector("details")?.open },
    element("summary", {}, "JSON from POST /parse"),
    element("pre", {}, JSON.stringify(parse, null, 2)),
  );
  byId("result").replaceChildren(element(
    "div", {},
    highlighted(parse),
    styled(
      "p", "verdict",
      styled("span", `badge ${decision}`, decision),
      element("strong", {}, intent ?? "not a command"),
      element("meter", { value: confidence, ariaLabel: "Confidence" }),
      styled("span", "quiet", `${Math.round(confidence * 100)}%`),
    ),
    reasons.length && element("ul", {}, reasons.map((reason) => element("li", {}, reason))),
    slots.length && table(["Slot", "Text", "Value"], slots.map(slotRow)),
    json,
  ));
  for (const row of byId("intents").children) {
    row.classList.toggle("current", row.dataset.intent === intent);
  }
}

async function parse(text) {
  const mine = ++latest;
  const result = text.trim() && (await call("parse", { text }));
  if (result && mine === latest) showParse(result);
}

async function step(text) {
  const reply = await call("step", { text, state });
  if (!reply) {
    input.value ||= text;
    return;
  }
  state = reply.state;
  const turns = byId("turns");
  byId("talk").hidden = false;
  turns.append(
    element("p", { className: "said", dir: "auto" }, text),
    styled("p", "reply", styled("span", `badge ${reply.status}`, reply.status), reply.message),
  );
  turns.scrollTop = turns.scrollHeight;
  byId("options").replaceChildren(
    ...reply.options.map((option) => element("button", { onclick: () => send(option) }, option)),
  );
  input.placeholder = state ? "Answer, or type a new command" : "Type a command";
  if (reply.parses.length) parse(text);
}

function send(text) {
  sending = sending.then(() => step(text)); // each step needs the state from the one before
  input.focus();
}

function intentRow(name, { slots, required, risky }, lists) {
  const chips = Object.entries(slots).map(([slot, type]) => {
    const values = lists[type.replace(/^\[|\]$/g, "")];
    const title = values ? `${type}: ${values.join(", ")}` : type;
    return element("span", { className: "chip", title }, slot, required.includes(slot) && "*");
  });
  const row = styled("div", "intent", element("code", {}, name), risky && styled("span", "risky", "risky"), chips);
  row.dataset.intent = name;
  return row;
}

async function start() {
  const model = await call("model");
  if (!model) return byId("token").focus();
  const intents = Object.entries(model.intents);
  byId("about").textContent = `${model.arch} · ${model.language} · ${intents.length} intents`;
  byId("intents").replaceChildren(...intents.map((entry) => intentRow(...entry, model.lists)));
  input.focus();
}

// While a question is open the text is an answer, and its parse alone would mislead.
input.addEventListener("input", () => state || parse(input.value));
byId("ask").addEventListener("submit", (event) => {
  event.preventDefault();
  if (input.value.trim()) send(input.value);
  input.value = "";
});
byId("login").addEventListener("submit", (event) => {
  event.preventDefault();
  token = byId("token").value;
  start();
});
start();
