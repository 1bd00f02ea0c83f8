// Describing elements, and bringing the page up to date with them. Strings only ever become text.

const SVG = "http://www.w3.org/2000/svg";

const listed = (children) => [children].flat(Infinity).filter((child) => child || child === 0);

// `props` are attributes, but for handlers, `value`, `checked`, and `vars` (CSS custom properties).
export const h = (tag, props = {}, ...children) => ({ tag, props, children: listed(children) });
export const s = (tag, props = {}, ...children) => ({ ...h(tag, props, children), svg: true });

export function parseSvg(text) {
  const described = (node) => {
    if (node.nodeType === Node.TEXT_NODE) return node.data;
    const props = Object.fromEntries([...node.attributes].map(({ name, value }) => [name, value]));
    return s(node.localName, props, [...node.childNodes].map(described));
  };
  return described(new DOMParser().parseFromString(text, "image/svg+xml").documentElement);
}

const shown = new WeakMap();
const keyOf = (wanted) => (wanted?.tag ? `${wanted.tag} ${wanted.props["data-key"] ?? ""}` : "");

function create({ tag, svg }) {
  if (!tag) return document.createTextNode("");
  return svg ? document.createElementNS(SVG, tag) : document.createElement(tag);
}

function setProp(element, name, value, old) {
  if (name.startsWith("on")) element[name] = value ?? null;
  else if (name === "vars") {
    for (const key of Object.keys({ ...old, ...value })) {
      if (old?.[key] !== value?.[key]) element.style.setProperty(`--${key}`, value?.[key] ?? "");
    }
  } else if (value == null || (value === false && !name.startsWith("aria-"))) element.removeAttribute(name);
  else element.setAttribute(name, value);
}

function update(node, wanted) {
  const old = shown.get(node);
  if (old === wanted) return;
  shown.set(node, wanted);
  if (!wanted.tag) {
    node.data = wanted;
    return;
  }
  const { value, checked, ...props } = wanted.props;
  for (const name of Object.keys({ ...old?.props, ...props })) {
    const before = old?.props[name];
    if (name !== "value" && name !== "checked" && before !== props[name]) setProp(node, name, props[name], before);
  }
  patch(node, wanted.children);
  if (checked !== undefined) node.checked = checked;
  if (wanted.tag === "option") node.setAttribute("value", value);
  if (value === undefined || wanted.tag === "option") return;
  const typing = node === document.activeElement && node.matches("input, textarea") && old?.props.value === value;
  if (!typing && node.value !== String(value)) node.value = value;
}

// Elements are kept where they can be, so that focus, scrolling and half-typed text survive.
function patch(parent, children) {
  const spare = new Map();
  for (let node = parent.firstChild; node; node = node.nextSibling) {
    const key = keyOf(shown.get(node));
    if (!spare.has(key)) spare.set(key, []);
    spare.get(key).push(node);
  }
  const nodes = children.map((wanted) => spare.get(keyOf(wanted))?.shift() ?? create(wanted));
  for (const unused of spare.values()) unused.forEach((node) => node.remove());
  let next = parent.firstChild;
  nodes.forEach((node, index) => {
    update(node, children[index]);
    if (node === next) next = next.nextSibling;
    else parent.insertBefore(node, next);
  });
}

export function render(root, children) {
  const focused = document.activeElement;
  patch(root, listed(children));
  // An element that moves among its siblings loses the focus.
  if (focused?.isConnected && focused !== document.activeElement) focused.focus({ preventScroll: true });
}

const revealed = new WeakMap();

// An element is scrolled into view when it appears with a `data-news`, and when that changes.
export function revealNews() {
  for (const element of document.querySelectorAll("[data-news]")) {
    if (revealed.get(element) !== element.dataset.news) element.scrollIntoView({ block: "nearest" });
    revealed.set(element, element.dataset.news);
  }
}
