/**
 * Builds an element from "tag.class.class". An attribute named `on…` is a listener. Strings among
 * the children stay text, and false, null and undefined are left out.
 */
export function el(selector, attributes = {}, ...children) {
  const [tag, ...classes] = selector.split(".");
  const element = document.createElement(tag);
  if (classes.length) element.className = classes.join(" ");
  for (const [name, value] of Object.entries(attributes)) {
    if (name.startsWith("on")) element.addEventListener(name.slice(2), value);
    else if (isPresent(value)) element.setAttribute(name, value === true ? "" : value);
  }
  return fill(element, ...children);
}

export function fill(element, ...children) {
  element.replaceChildren(...children.flat().filter(isPresent));
  return element;
}

function isPresent(value) {
  return value !== false && value !== null && value !== undefined;
}

/** An element that holds HTML written by Python. Never give it anything typed or stored. */
export function prose(selector, html, attributes = {}) {
  return Object.assign(el(selector, attributes), { innerHTML: html });
}

export function button(selector, label, onclick, attributes = {}) {
  return el(`button.${selector}`, { type: "button", onclick, ...attributes }, label);
}

export function heading(text) {
  return el("h2", { tabindex: -1 }, text);
}

export function unseen(text) {
  return el("span.unseen", {}, text);
}

export function panel(title, ...children) {
  return el("section.card", {}, heading(title), ...children);
}

export function counted(count, noun) {
  return `${count} ${noun}${count === 1 ? "" : "s"}`;
}

/** Has a screen reader say something, even if it is what was said last. */
export function announce(text, { after = false } = {}) {
  const announcer = document.getElementById("announcer");
  if (!after) announcer.replaceChildren();
  announcer.append(el("p", {}, text));
}

/** Asks before a step that cannot be undone. `actions` maps labels to what they do. */
export function confirmFirst(title, detail, actions) {
  const choose = (action) => () => {
    dialog.close();
    action?.();
  };
  const dialog = el(
    "dialog",
    { "aria-labelledby": "dialog-title", onclose: () => dialog.remove() },
    el("h2", { id: "dialog-title" }, title),
    el("p", {}, detail),
    el(
      "div.actions",
      {},
      button("plain", "Cancel", choose()),
      Object.entries(actions).map(([label, action]) => button("primary", label, choose(action))),
    ),
  );
  document.body.append(dialog);
  dialog.showModal();
}

/** Lets the keyboard reach each formula, table and listing that is too wide and so scrolls. */
export function exposeScrollers(root) {
  // Measuring a box would force the layout of a part of a long sheet that is not yet in sight.
  const isLaidOut = (box) => box.checkVisibility?.({ contentVisibilityAuto: true }) ?? true;
  const boxes = [...root.querySelectorAll(".display, .wide, .scroller, pre")].filter(isLaidOut);
  for (const box of boxes.filter((box) => box.scrollWidth > box.clientWidth)) box.tabIndex = 0;
}
