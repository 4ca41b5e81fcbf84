// The command bar: slot marks, a preview of what Enter will do, history and examples.

import { inTurn, request } from "./api.js";
import { button, byId, element, fill, onPress } from "./dom.js";

const EXAMPLES = [
  "help",
  "buy 10 apple",
  "chart nvidia 15m",
  "add bollinger bands and rsi",
  "sell 5 tesla if it falls below 280",
  "alert me when gold goes above 2650",
  "news about inflation",
];
const VERDICTS = {
  done: "Enter runs",
  ask: "Enter asks",
  confirm: "Enter asks",
  cancelled: "Enter drops it",
  sending: "Sending",
  error: "Problem",
};

const input = byId("text");
const history = JSON.parse(sessionStorage.getItem("history") ?? "[]");
let place = history.length; // in the history; one past its end is the draft
let draft = "";
let question = null;
let edits = 0; // tells a late preview from the current one
const sending = []; // texts that have no answer yet
let unanswered = null; // a request that may or may not have arrived
let failure = null; // why, until the text is edited
let onAnswer;

export function setUpCommandBar(answered) {
  onAnswer = answered;
  byId("command").addEventListener("submit", (event) => {
    event.preventDefault();
    if (input.value.trim()) submit(input.value);
  });
  input.addEventListener("input", edited);
  input.addEventListener("scroll", alignMarks);
  input.addEventListener("keydown", onKey);
  onPress(byId("preview"), "[data-example]", ({ example }) => type(example));
  onPress(byId("preview"), "[data-answer]", ({ answer }) => submit(answer));
  document.addEventListener("keydown", (event) => {
    if (event.target === input || event.ctrlKey || event.metaKey || event.altKey) return;
    if (event.key === "/") event.preventDefault();
    if (event.key === "Escape" || /^\S$/u.test(event.key)) input.focus();
  });
  preview();
}

export function showQuestion(open) {
  if (JSON.stringify(open) === JSON.stringify(question)) return;
  question = open;
  preview();
}

function onKey(event) {
  if (event.isComposing) return;
  if (event.key === "Escape") {
    if (input.value) type("");
    else if (question) submit("cancel");
    place = history.length;
  }
  const step = { ArrowUp: -1, ArrowDown: 1 }[event.key];
  if (!step) return;
  event.preventDefault();
  if (place + step < 0 || place + step > history.length) return;
  if (place === history.length) draft = input.value;
  place += step;
  type(history[place] ?? draft);
}

function type(text) {
  input.value = text;
  input.focus();
  edited();
}

function edited() {
  failure = null;
  preview();
}

async function submit(text) {
  const isSignal = question && [...question.options, "cancel"].includes(text);
  if (!isSignal && history.at(-1) !== text) history.push(text);
  sessionStorage.setItem("history", JSON.stringify(history.slice(-100)));
  place = history.length;
  const message =
    unanswered?.text === text ? unanswered : { text, request_id: crypto.randomUUID() };
  unanswered = null;
  sending.push(text);
  type("");
  const answer = await inTurn("command", message).catch((error) => fail(message, error));
  sending.shift();
  if (answer) onAnswer(answer);
  preview(); // what was typed meanwhile may now mean something else
}

/** The first text to fail returns to the bar. Those after it were never sent. */
function fail(message, error) {
  if (failure) {
    failure.message += ` Not sent: “${message.text}”.`;
    return;
  }
  failure = problem(error);
  unanswered = message;
  input.value ||= message.text;
  if (input.value !== message.text) failure.message = `No answer to “${message.text}”. ↑ has it.`;
}

async function preview() {
  const edit = ++edits;
  const text = input.value;
  input.placeholder = question ? "Answer, or type a command" : "Type a command";
  if (failure) return showPreview(failure);
  if (sending.length) return showPreview({ status: "sending", message: sending.join(" · ") });
  if (!text.trim()) {
    showMarks([]);
    fill(byId("preview"), question ? answers() : examples());
    return;
  }
  await new Promise((resolve) => setTimeout(resolve, 30));
  if (edit !== edits) return;
  const result = await request("preview", { text }).catch(problem);
  if (edit === edits) showPreview(result);
}

const problem = ({ message }) => ({ status: "error", message });

function showPreview({ status, runs, message, note, pieces = [] }) {
  showMarks(pieces);
  const verdict = runs && status !== "done" ? "Enter runs, then asks" : VERDICTS[status];
  fill(byId("preview"), [
    element("span", { class: `verdict ${status}` }, verdict ?? "No action"),
    element("p", {}, message, note && element("span", { class: "dim" }, ` ${note}`)),
  ]);
}

function showMarks(pieces) {
  const marks = pieces.map(([text, slot]) =>
    slot ? element("mark", { "data-slot": slot }, text) : element("span", {}, text),
  );
  const names = [...new Set(pieces.map(([, slot]) => slot).filter(Boolean))];
  fill(byId("marks"), marks);
  fill(
    byId("slots"),
    names.map((slot) => element("span", { "data-slot": slot }, slot.replace("_", " "))),
  );
  alignMarks();
}

function alignMarks() {
  byId("marks").scrollLeft = input.scrollLeft;
}

const examples = () => [
  element("span", { class: "dim" }, "Try"),
  ...EXAMPLES.map((example) => button({ "data-example": example }, example)),
  element("span", { class: "keys" }, "↑ ↓ history · Esc clears"),
];

const answers = () => [
  element("p", { class: "question" }, question.text),
  element("span", { class: "verdict ask" }, "Waiting for your answer"),
  ...question.options.map((answer) => button({ "data-answer": answer }, answer)),
  element("span", { class: "keys" }, "Esc drops the question"),
];
