/** Building elements. Strings always become text, so a player's name can never become markup. */

/** @typedef {Node | string | number | null | undefined | false} Child */

/**
 * @template {keyof HTMLElementTagNameMap} Tag
 * @param {Tag} tag
 * @param {Record<string, any>} [attributes] `onclick` and the like take listeners
 * @param {(Child | Child[])[]} children
 * @returns {HTMLElementTagNameMap[Tag]}
 */
export function el(tag, attributes = {}, ...children) {
  const element = document.createElement(tag);
  for (const [name, value] of Object.entries(attributes)) {
    if (value == null || value === false) continue;
    if (name.startsWith("on")) element.addEventListener(name.slice(2), value);
    else element.setAttribute(name, value === true ? "" : value);
  }
  return fill(element, ...children);
}

/**
 * @template {Element} Parent
 * @param {Parent} parent
 * @param {(Child | Child[])[]} children
 */
export function fill(parent, ...children) {
  const present = children.flat().filter((child) => child != null && child !== false);
  parent.replaceChildren(...present.map((child) => (child instanceof Node ? child : `${child}`)));
  return parent;
}

/**
 * A drawing of our own; never pass it a player's text.
 * @param {string} viewBox
 * @param {string} markup
 * @param {string} [className]
 */
export function drawing(viewBox, markup, className = "") {
  const svg = document.createElementNS("http://www.w3.org/2000/svg", "svg");
  svg.setAttribute("viewBox", viewBox);
  svg.setAttribute("aria-hidden", "true");
  svg.setAttribute("class", className);
  svg.innerHTML = markup;
  return svg;
}

/** @param {string} id */
export const byId = (id) => /** @type {HTMLElement} */ (document.getElementById(id));

/** Write only what changed: most moves change little. @param {Element} element @param {string} text */
export function setText(element, text) {
  if (element.textContent !== text) element.textContent = text;
}

/** A line that breaks at its dots by preference. @param {string} text */
export const phrases = (text) =>
  text.split(/(?<=·) /).flatMap((part) => [el("span", { class: "phrase" }, part), " "]);

/** An entry of a `dl`. @param {Child} name @param {Child} value @param {Record<string, any>} [attributes] */
export const term = (name, value, attributes) =>
  el("div", attributes, el("dt", {}, name), el("dd", {}, value));
