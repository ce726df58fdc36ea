/** Putting checked files into the page. The loader has this text within it. */

/**
 * @param {"link" | "script"} tag
 * @param {Record<string, string>} attributes
 * @returns {Promise<unknown>} once it has loaded
 */
export function addToHead(tag, attributes) {
  const element = document.createElement(tag);
  for (const [name, value] of Object.entries(attributes)) element.setAttribute(name, value);
  if (element instanceof HTMLScriptElement) element.async = false; // in the order of their adding
  document.head.append(element);
  return loaded(element);
}

/** @param {HTMLElement} element */
export function loaded(element) {
  return new Promise((onload, onerror) => Object.assign(element, { onload, onerror }));
}

/** With the checksum of what was checked, since the browser may ask the host again. @param {string} href @param {string} integrity */
export async function preload(href, integrity) {
  const canPreload = document.createElement("link").relList.supports("modulepreload");
  if (canPreload) await addToHead("link", { rel: "modulepreload", href, integrity });
}
