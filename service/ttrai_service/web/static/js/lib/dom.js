// Building elements. A string child always becomes a text node, so a name can never become markup.

const SVG = "http://www.w3.org/2000/svg";

/** `h("button.primary", {onclick}, "Go")`. The attributes are optional, and empty children are skipped. */
export function h(selector, ...rest) {
  return build((tag) => document.createElement(tag), selector, rest);
}

/** As `h`, for SVG. */
export function svg(selector, ...rest) {
  return build((tag) => document.createElementNS(SVG, tag), selector, rest);
}

function build(create, selector, rest) {
  const [tag, ...classes] = selector.split(".");
  const element = create(tag);
  const attributes = rest[0]?.constructor === Object ? rest.shift() : {};
  for (const [name, value] of Object.entries(attributes)) {
    if (value === undefined || value === null) continue;
    if (name.startsWith("on")) element.addEventListener(name.slice(2), value);
    else if (name.startsWith("aria-")) element.setAttribute(name, value);
    else if (value !== false) element.setAttribute(name, value === true ? "" : value);
  }
  if (classes.length) element.classList.add(...classes);
  element.append(...present(rest));
  return element;
}

function present(children) {
  return children.flat(Infinity).filter((child) => child || child === 0);
}

// A click is lost if what was pressed is replaced before the button comes up. So such a change waits.
let pressed = null;
const heldBack = new Map();

function release() {
  pressed = null;
  setTimeout(() => {
    for (const [element, change] of heldBack) if (heldBack.delete(element)) change();
  });
}

addEventListener(
  "mousedown",
  ({ target, button }) => (pressed = button === 0 && !target.matches("select") ? target : null),
  true,
);
for (const end of ["mouseup", "dragend", "contextmenu"]) addEventListener(end, release, true);
addEventListener("blur", release);

/** Makes a change to an element's children now or, if one of them is being pressed, just after the click. */
export function whenReleased(element, change) {
  heldBack.delete(element);
  if (pressed && pressed !== element && element.contains(pressed)) heldBack.set(element, change);
  else change();
}

/** Replaces an element's children. The keyboard stays on whatever has the same `data-key`. */
export function fill(element, ...children) {
  whenReleased(element, () => replaceChildren(element, children));
}

function replaceChildren(element, children) {
  const focused = element.contains(document.activeElement) ? document.activeElement : null;
  element.replaceChildren(...present(children));
  if (!focused) return;
  const keyed = [...element.querySelectorAll("[data-key]")];
  const heir = keyed.find((one) => one.dataset.key === focused.dataset.key) ?? element.closest("[tabindex]");
  (focused.isConnected ? focused : heir)?.focus({ preventScroll: true });
}

/**
 * A button that is off while it has no action. Unlike a disabled one, it keeps the keyboard's place,
 * and a click on it calls `whyNot`.
 */
export function button(label, action, { kind, whyNot, ...attributes } = {}) {
  const key = typeof label === "string" ? label : null;
  const defaults = { type: "button", class: kind, "data-key": key, "aria-disabled": !action };
  return h("button", { ...defaults, onclick: action || whyNot || null, ...attributes }, label);
}

export function panel(title, ...children) {
  return h("section.panel", { "aria-label": title }, h("h2", title), children);
}

export function field(label, control) {
  control.ariaLabel ??= label;
  return h("label.field", h("span", label), control);
}

/** `options` are [value, label] pairs. */
export function select(options, chosen, onchange, attributes = {}) {
  return h(
    "select",
    { onchange: onchange && ((event) => onchange(event.target.value)), ...attributes },
    options.map(([value, label]) => h("option", { value, selected: `${value}` === `${chosen}` }, label)),
  );
}

export function numberInput(value, least, most, onchange, attributes = {}) {
  const changed = ({ target }) => target.reportValidity() && onchange(target.value ? +target.value : null);
  return h("input", {
    type: "number",
    min: least,
    max: most,
    value,
    onchange: onchange && changed,
    ...attributes,
  });
}
