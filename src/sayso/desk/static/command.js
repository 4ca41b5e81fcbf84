// The command bar: slot marks, a preview of what Enter will do, history and examples.

import { inTurn, request } from "./api.js";
import { button, byId, element, fill, onPress } from "./dom.js";

const EXAMPLES = [
  "chart nvidia 15m",
  "add bollinger bands and rsi",
  "buy 100 tesla with a stop at 290",
  "alert me when gold goes above 2650",
  "news about inflation",
  "show my positions",
];
const VERDICTS = {
  done: "Enter runs",
  ask: "Enter asks",
  confirm: "Enter asks",
  cancelled: "Enter drops it",
  error: "Problem",
};

const input = byId("text");
const history = JSON.parse(sessionStorage.getItem("history") ?? "[]");
let place = history.length; // in the history; one past its end is the draft
let draft = "";
let question = null;
let edits = 0; // tells a late preview from the current one
let unanswered = null; // a request that may or may not have arrived
let onAnswer;

export function setUpCommandBar(answered) {
  onAnswer = answered;
  byId("command").addEventListener("submit", (event) => {
    event.preventDefault();
    if (input.value.trim()) submit(input.value);
  });
  input.addEventListener("input", preview);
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
  preview();
}

async function submit(text) {
  const isSignal = question && [...question.options, "cancel"].includes(text);
  if (!isSignal && history.at(-1) !== text) history.push(text);
  sessionStorage.setItem("history", JSON.stringify(history.slice(-100)));
  place = history.length;
  type("");
  const message =
    unanswered?.text === text ? unanswered : { text, request_id: crypto.randomUUID() };
  unanswered = null;
  let answer;
  try {
    answer = await inTurn("command", message);
  } catch (error) {
    unanswered = message;
    input.value ||= text;
    showPreview(problem(error));
    return;
  }
  onAnswer(answer);
  preview(); // what was typed meanwhile may now mean something else
}

async function preview() {
  const edit = ++edits;
  const text = input.value;
  input.placeholder = question ? "Type your answer, or a new command" : "Type a command";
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
  element("span", { class: "verdict ask" }, "Waiting for your answer"),
  ...question.options.map((answer) => button({ "data-answer": answer }, answer)),
  element("span", { class: "keys" }, "Esc drops the question"),
];
