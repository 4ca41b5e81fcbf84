import { call, saveToken } from "./api.js";
import { byId, element, styled } from "./elements.js";

const line = (text) => element("p", { dir: "auto" }, text);

function offer(question) {
  const onclick = () => {
    byId("text").value = question;
    ask();
  };
  return line(element("button", { onclick }, question));
}

function shown({ answer, source, confidence, suggestions }) {
  if (answer === null) {
    return [line(suggestions.length ? "Did you mean:" : "I don't know."), suggestions.map(offer)];
  }
  const origin = `From the stored question "${source}", ${Math.round(100 * confidence)}% sure.`;
  return [answer.split("\n").map(line), styled("p", "quiet", origin)];
}

async function ask() {
  const question = byId("text").value;
  let cards = [], problem = "";
  try {
    cards = [styled("section", "card", shown(await call("answer", { question })))];
  } catch (error) {
    problem = error.message;
  }
  byId("result").replaceChildren(...cards);
  Object.assign(byId("problem"), { textContent: problem, hidden: !problem });
}

addEventListener("locked", () => {
  byId("login").hidden = false;
  byId("token").focus();
});
byId("login").onsubmit = (event) => {
  event.preventDefault();
  saveToken(byId("token").value.trim());
  byId("login").hidden = true;
  ask();
};
byId("ask").onsubmit = (event) => {
  event.preventDefault();
  ask();
};
