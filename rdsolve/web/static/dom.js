// Building elements, and bringing the page up to date with them. Strings only ever become text.

const SVG = "http://www.w3.org/2000/svg";

function build(element, props, children) {
  element.handlers = {};
  for (const [name, value] of Object.entries(props)) {
    if (name.startsWith("on")) element[name] = element.handlers[name] = value;
    else if (name === "vars") {
      for (const [key, each] of Object.entries(value)) element.style.setProperty(`--${key}`, each);
    } else if (name === "value" || name === "checked") element.wanted = { name, value };
    else if (name.startsWith("aria-") && value != null) element.setAttribute(name, value);
    else if (value !== false && value != null) element.setAttribute(name, value === true ? "" : value);
  }
  element.append(...nodes(children));
  if (element.wanted) element[element.wanted.name] = element.wanted.value;
  return element;
}

const nodes = (children) =>
  [children].flat(Infinity).filter((child) => child || child === 0)
    .map((child) => (child instanceof Node ? child : document.createTextNode(child)));

export const h = (tag, props = {}, ...children) => build(document.createElement(tag), props, children);
export const s = (tag, props = {}, ...children) =>
  build(document.createElementNS(SVG, tag), props, children);
export const extended = (element, props, ...children) => build(element, props, children);

const keyOf = (node) => `${node.nodeName} ${node.getAttribute?.("data-key") ?? ""}`;

function update(old, fresh) {
  if (old.nodeType === Node.TEXT_NODE) {
    if (old.data !== fresh.data) old.data = fresh.data;
    return;
  }
  // Whether a <details> is open is the user's business.
  const ours = (name) => name !== "open" && name !== "style";
  for (const name of old.getAttributeNames().filter(ours)) {
    if (!fresh.hasAttribute(name)) old.removeAttribute(name);
  }
  for (const { name, value } of fresh.attributes) {
    if (ours(name) && old.getAttribute(name) !== value) old.setAttribute(name, value);
  }
  if (old.style.cssText !== fresh.style.cssText) old.style.cssText = fresh.style.cssText;
  for (const name in old.handlers) old[name] = null;
  Object.assign(old, (old.handlers = fresh.handlers));
  patch(old, [...fresh.childNodes]);
  const typing = old === document.activeElement && old.matches("textarea, input:not([type=checkbox])");
  if (fresh.wanted && !(typing && old.wanted?.value === fresh.wanted.value)) {
    const { name, value } = fresh.wanted;
    if (String(old[name]) !== String(value)) old[name] = value;
  }
  old.wanted = fresh.wanted;
}

// Elements are kept where they can be, so that focus, scrolling and half-typed text survive.
function patch(parent, children) {
  const spare = new Map();
  for (const node of parent.childNodes) {
    if (!spare.has(keyOf(node))) spare.set(keyOf(node), []);
    spare.get(keyOf(node)).push(node);
  }
  const pairs = nodes(children).map((fresh) => [spare.get(keyOf(fresh))?.shift(), fresh]);
  for (const unused of spare.values()) unused.forEach((node) => node.remove());
  let next = parent.firstChild;
  for (const [old, fresh] of pairs) {
    if (old) update(old, fresh);
    if (old && old === next) next = next.nextSibling;
    else parent.insertBefore(old ?? fresh, next);
  }
}

export function render(root, children) {
  const focused = document.activeElement;
  patch(root, children);
  // An element that moves among its siblings loses the focus.
  if (focused?.isConnected && focused !== document.activeElement) focused.focus({ preventScroll: true });
}
