/** Opening dialogs, asking before a loss, and the rows of a dialog's list. */

import { byId, html } from "./dom.js";

/** @param {string} id It gets an "opening" event first, to fill itself in. */
export function openDialog(id) {
  const dialog = byId(id, HTMLDialogElement);
  closeDialogs();
  dialog.dispatchEvent(new Event("opening"));
  dialog.showModal();
}

export function closeDialogs() {
  for (const dialog of document.querySelectorAll("dialog")) dialog.close();
}

export function isDialogOpen() {
  return document.querySelector("dialog[open]") !== null;
}

/**
 * Ask over whatever is open, and act only on a yes.
 * @param {{question: string, consequence: string, yes: string}} words
 * @param {() => void} act
 */
export function askFirst({ question, consequence, yes }, act) {
  const dialog = byId("confirm-dialog", HTMLDialogElement);
  byId("confirm-dialog-title", HTMLElement).textContent = question;
  byId("confirm-consequence", HTMLElement).textContent = consequence;
  const button = byId("confirm-yes", HTMLElement);
  button.textContent = yes;
  button.onclick = () => {
    dialog.close();
    act();
  };
  dialog.showModal();
}

/**
 * @param {string} title
 * @param {string} details
 * @param {Record<string, () => void>} actions By their buttons' labels.
 */
export function listRow(title, details, actions = {}) {
  const buttons = Object.entries(actions).map(([label, act]) => {
    const button = html("button", { type: "button", class: "small" }, label);
    button.setAttribute("aria-label", `${label}: ${title}`);
    button.addEventListener("click", act);
    return button;
  });
  const words = html("div", {}, html("b", {}, title), html("small", {}, details));
  return html("li", {}, words, ...buttons);
}
