"use strict";

// Building blocks. Text only ever enters the page through text nodes and
// attribute values, so nothing that a student wrote can become markup.

/** Spells out the characters that are invisible or that reorder a line. */
function visible(text) {
  return String(text).replace(
    /[\x00-\x08\x0b-\x1f\x7f-\x9f\u200b\u2028-\u202e\u2066-\u2069\ufeff]/g,
    (c) => "\\u" + c.charCodeAt(0).toString(16).padStart(4, "0"),
  );
}

const isPresent = (value) => value !== undefined && value !== null && value !== false && value !== "";

/** Replaces a node's children; arrays are flattened and absent ones dropped. */
function fill(node, ...children) {
  node.replaceChildren();
  for (const child of children.flat(Infinity).filter(isPresent)) {
    node.append(child instanceof Node ? child : visible(child));
  }
  return node;
}

/** Makes an element from "tag.class.class", optional attributes, and children. */
function el(spec, ...children) {
  const [tag, ...classes] = spec.split(".");
  const node = document.createElement(tag);
  if (classes.length) node.className = classes.join(" ");
  const attributes = children[0]?.constructor === Object ? children.shift() : {};
  for (const [name, value] of Object.entries(attributes)) {
    if (!isPresent(value)) continue;
    if (name.startsWith("on")) node.addEventListener(name.slice(2), value);
    else if (name.startsWith("--")) node.style.setProperty(name, value);
    else node.setAttribute(name, visible(value));
  }
  return fill(node, children);
}

const numbers = new Intl.NumberFormat("en", { maximumFractionDigits: 3 });
const number = (n) => numbers.format(n);
const count = (n, noun) => `${number(n)} ${noun}${n === 1 ? "" : "s"}`;

/** Rounds, but never to 0% or 100% when it is not quite that. */
function percent(share) {
  const rounded = Math.round(share * 100);
  return (share > 0 && share < 1 ? Math.min(99, Math.max(1, rounded)) : rounded) + "%";
}

const card = (title, subtitle, ...content) =>
  el("section.card", el("h2", title), subtitle && el("p.subtitle", subtitle), content);

const meter = (share) => el("span.meter", { "--share": share, "aria-hidden": "true" });

/** A list that renders its first items, and more on request. */
function growingList(spec, items, first, render) {
  const list = el(spec);
  const more = el("button.more", { onclick: () => grow(20)?.querySelector("a, button")?.focus() });
  function grow(n) {
    const from = list.children.length;
    list.append(...items.slice(from, from + n).map(render));
    const left = items.length - list.children.length;
    more.hidden = left === 0;
    fill(more, left > 20 ? `Show 20 more of ${number(left)}` : `Show ${left} more`);
    return list.children[from];
  }
  grow(first);
  return [list, more];
}
