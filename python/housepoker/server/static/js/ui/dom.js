// Elements are built from nodes and text, never from markup, so users' text stays text.

function fill(node, attributes, children) {
  for (const [name, value] of Object.entries(attributes ?? {})) {
    if (value === null || value === undefined || value === false) continue;
    if (name.startsWith("on")) node.addEventListener(name.slice(2), value);
    else if (name.startsWith("--")) node.style.setProperty(name, value);
    else node.setAttribute(name, value === true ? "" : value);
  }
  node.append(...present(children));
  return node;
}

const present = (children) => children.flat(Infinity).filter((child) => child || child === 0);

/** `h("p.note", {id: "a", onclick, "--size": 2}, "text", child)`. */
export function h(selector, attributes, ...children) {
  const [tag, ...classes] = selector.split(".");
  const node = document.createElement(tag || "div");
  if (classes.length) node.className = classes.join(" ");
  return fill(node, attributes, children);
}

export function svg(tag, attributes, ...children) {
  return fill(document.createElementNS("http://www.w3.org/2000/svg", tag), attributes, children);
}

export function put(node, ...children) {
  node.replaceChildren(...present(children));
}

/** Sets the children, moving none that is in its place, so that focus and animation go on. */
export function arrange(parent, children) {
  for (const child of [...parent.children]) if (!children.includes(child)) child.remove();
  children.forEach((child, place) => {
    if (parent.children[place] !== child)
      parent.insertBefore(child, parent.children[place] ?? null);
  });
}

const drawnFrom = new WeakMap();

/** Redraws a node only if its data changed, and says whether it did. */
export function redraw(node, data, draw) {
  const key = JSON.stringify(data ?? null);
  if (drawnFrom.get(node) === key) return false;
  drawnFrom.set(node, key);
  put(node, draw());
  return true;
}

/** The value kept under a key, made on first use. */
export function kept(map, key, make) {
  if (!map.has(key)) map.set(key, make());
  return map.get(key);
}

export const range = (count) => Array.from({ length: count }, (_, index) => index);
