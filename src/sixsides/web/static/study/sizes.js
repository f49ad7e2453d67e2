/** The pair of menus that choose a board's width and height. */

import { readForm, writeForm } from "../shared/forms.js";

/** @param {HTMLFormElement} form */
export function sizeIn(form) {
  const { width, height } = readForm(form);
  return { width: Number(width), height: Number(height) };
}

/**
 * Nearly all boards are square, so choosing a width sets the height too.
 * @param {HTMLFormElement} form
 */
export function keepSquare(form) {
  form.querySelector("[name=width]")?.addEventListener("change", () => {
    writeForm(form, { height: sizeIn(form).width });
  });
}
