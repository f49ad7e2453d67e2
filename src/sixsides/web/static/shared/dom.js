/** Finding and making elements. Text always goes in as text, never as markup. */

import { isRepeatedClick } from "./clicks.js";

/**
 * @template {Element} T
 * @param {string} id
 * @param {new () => T} kind
 * @returns {T}
 */
export function byId(id, kind) {
  const element = document.getElementById(id);
  if (!(element instanceof kind)) throw new Error(`The page has no ${kind.name} #${id}`); // Not words.
  return element;
}

/** @typedef {Record<string, string | number>} Attributes */

/**
 * @template {Element} T
 * @param {T} element
 * @param {Attributes} attributes
 * @param {(Node | string)[]} children
 */
function fill(element, attributes, children) {
  for (const [name, value] of Object.entries(attributes)) element.setAttribute(name, `${value}`);
  element.append(...children);
  return element;
}

/**
 * @template {keyof HTMLElementTagNameMap} Tag
 * @param {Tag} tag
 * @param {Attributes} attributes
 * @param {(Node | string)[]} children
 */
export function html(tag, attributes = {}, ...children) {
  return fill(document.createElement(tag), attributes, children);
}

/**
 * @template {keyof SVGElementTagNameMap} Tag
 * @param {Tag} tag
 * @param {Attributes} attributes
 * @param {(Node | string)[]} children
 */
export function svg(tag, attributes = {}, ...children) {
  return fill(document.createElementNS("http://www.w3.org/2000/svg", tag), attributes, children);
}

/**
 * A button that greys out but, unlike a disabled one, keeps the keyboard's focus.
 * @param {string} id
 * @param {(event: MouseEvent) => void} act
 */
export function action(id, act) {
  const button = byId(id, HTMLButtonElement);
  button.addEventListener("click", (event) => {
    if (button.getAttribute("aria-disabled") !== "true") act(event);
  });
  return {
    button,
    /** @param {boolean} enabled */
    enable: (enabled) => button.setAttribute("aria-disabled", `${!enabled}`),
  };
}

/**
 * An action that a double click must not set off twice.
 * @param {string} id
 * @param {() => void} act
 */
export function singleAction(id, act) {
  return action(id, (event) => isRepeatedClick(event) || act());
}

/**
 * Keys with these belong to the browser.
 * @param {KeyboardEvent} event
 */
export function hasModifier({ altKey, ctrlKey, metaKey }) {
  return altKey || ctrlKey || metaKey;
}
