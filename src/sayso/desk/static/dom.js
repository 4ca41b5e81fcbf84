// Building and updating elements. Strings always become text nodes, never markup.

export const byId = (id) => document.getElementById(id);

export function element(tag, attributes = {}, ...children) {
  const node = document.createElement(tag);
  for (const [name, value] of Object.entries(attributes)) node.setAttribute(name, value);
  node.append(...children.filter(Boolean));
  return node;
}

export const button = (attributes, ...children) =>
  element("button", { type: "button", ...attributes }, ...children);

/** Make `parent` hold `wanted`, changing only what differs, so that focus and scrolling last. */
export function fill(parent, wanted) {
  wanted.forEach((node, index) => {
    const old = parent.childNodes[index];
    if (!old) parent.append(node);
    else if (old.isEqualNode(node)) return;
    else if (old.nodeName !== node.nodeName || !node.attributes) old.replaceWith(node);
    else {
      for (const name of old.getAttributeNames()) {
        if (!node.hasAttribute(name)) old.removeAttribute(name);
      }
      for (const { name, value } of node.attributes) old.setAttribute(name, value);
      fill(old, [...node.childNodes]);
    }
  });
  while (parent.childNodes.length > wanted.length) parent.lastChild.remove();
}

/** Call `action` with the data of whichever element inside `parent` matches and is clicked. */
export function onPress(parent, selector, action) {
  parent.addEventListener("click", (event) => {
    const target = event.target.closest(selector);
    // The second half of a double click must not answer the next question too.
    if (target && event.detail < 2) action(target.dataset);
  });
}
