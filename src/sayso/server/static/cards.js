// One card for each command in a text.
import { element, styled, table } from "./elements.js";

const COLOURS = 5;
const colour = (index) => `slot-${index % COLOURS}`;
const shown = (value) => (typeof value === "string" ? value : JSON.stringify(value));

function highlighted({ text, slots, doubts }) {
  const characters = [...text]; // offsets count code points
  const spans = doubts.filter(({ start, end }) => end > start && end - start < characters.length);

  function between(from, to) {
    const inner = spans.flatMap(({ start, end }) => [start, end]).filter((at) => from < at && at < to);
    const cuts = [...new Set([from, to, ...inner])].sort((a, b) => a - b);
    return cuts.slice(0, -1).map((cut, index) => {
      const piece = characters.slice(cut, cuts[index + 1]).join("");
      return spans.some(({ start, end }) => start <= cut && cut < end) ? styled("span", "doubted", piece) : piece;
    });
  }

  const pieces = slots.map((slot, index) => [
    between(slots[index - 1]?.end ?? 0, slot.start),
    styled("mark", colour(index), between(slot.start, slot.end)),
  ]);
  const rest = between(slots.at(-1)?.end ?? 0, characters.length);
  return element("p", { className: "sentence", dir: "auto" }, pieces, rest);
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

export function parseCard(parse) {
  const { intent, decision, confidence, reasons, doubts, slots } = parse;
  const why = reasons.map((reason, index) =>
    element("li", {}, reason, " ", styled("code", "chip", doubts[index].code)));
  return styled(
    "section", "card parse",
    highlighted(parse),
    styled(
      "p", "verdict",
      styled("span", `badge ${decision}`, decision),
      element("strong", {}, intent ?? "not a command"),
      intent && styled("span", "confidence quiet", `confidence ${Math.round(confidence * 100)}%`),
    ),
    why.length && styled("ul", "doubts", why),
    slots.length && table(["Slot", "Text", "Value"], slots.map(slotRow)),
  );
}

// For a text that is no command of its own, such as "yes".
export function answerCard(text, { status, message }) {
  return styled(
    "section", "card answer",
    element("p", { className: "sentence", dir: "auto" }, text),
    styled("p", "verdict", styled("span", `badge ${status}`, status), message),
    styled("p", "quiet", "Read as an answer, and not as a new command."),
  );
}
