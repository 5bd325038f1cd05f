// Builds elements. Strings become text nodes, and nothing on this page parses markup.

/**
 * @template {keyof HTMLElementTagNameMap} Tag
 * @param {Tag} tag
 * @param {string} className
 * @param {...(Node | string)} children
 */
export function element(tag, className, ...children) {
  const node = document.createElement(tag);
  if (className) node.className = className;
  node.append(...children);
  return node;
}

/**
 * @template {HTMLElement} Type
 * @param {string} id
 * @param {new () => Type} type
 */
export function find(id, type) {
  const node = document.getElementById(id);
  if (!(node instanceof type)) throw new Error(`the page has no ${type.name} #${id}`);
  return node;
}

/** @param {string} id */
export const part = (id) => find(id, HTMLElement);

/** Sets what stands between backticks as code. @param {string} text */
export const withCode = (text) =>
  text.split(/`([^`]+)`/).map((piece, index) => (index % 2 ? element("code", "", piece) : piece));

/** A titled list, or nothing when it has no items. @param {string} title @param {Node[]} items */
export const group = (title, items) =>
  items.length ? [element("section", "group", element("h2", "label", title), ...items)] : [];

/** Names and values, without the empty values. @param {string[][]} pairs */
export function facts(pairs) {
  const filled = pairs.filter(([, value]) => value);
  return element(
    "dl",
    "facts",
    ...filled.flatMap(([name, value]) => [element("dt", "", name), element("dd", "", value)]),
  );
}

/** @param {number} count @param {string} noun */
export const counted = (count, noun) => `${count} ${noun}${count === 1 ? "" : "s"}`;
