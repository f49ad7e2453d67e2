/** Reading, setting and remembering the choices in a form. */

import { IMPORTED, loadOrEmpty, save } from "./storage.js";

/**
 * The fields of a form as text. A checkbox is "on" or "".
 * @param {HTMLFormElement} form
 * @returns {Record<string, string>}
 */
export function readForm(form) {
  const data = new FormData(form);
  const names = [...form.querySelectorAll("[name]")].map(
    (field) => `${field.getAttribute("name")}`,
  );
  return Object.fromEntries(names.map((name) => [name, `${data.get(name) ?? ""}`]));
}

/**
 * Set a form's fields. A value that a field does not offer leaves it as it is.
 * @param {HTMLFormElement} form
 * @param {Record<string, unknown>} values
 */
export function writeForm(form, values) {
  for (const [name, value] of Object.entries(values)) {
    if (typeof value === "object") continue;
    const field = form.elements.namedItem(name);
    if (field instanceof HTMLInputElement) field.checked = Boolean(value);
    else if (field instanceof RadioNodeList) field.value = `${value}`;
    else if (field instanceof HTMLSelectElement) {
      if ([...field.options].some((option) => option.value === `${value}`))
        field.value = `${value}`;
    }
  }
}

/**
 * Keep a form's choices in storage, and set it to those that are there.
 * @param {string} key
 * @param {HTMLFormElement} form
 * @param {() => void} show Called after each later change.
 * @returns {() => void} Sets the form to what is stored by then.
 */
export function rememberForm(key, form, show) {
  const recall = () => writeForm(form, loadOrEmpty(key));
  recall();
  form.addEventListener("change", ({ target }) => {
    // Another tab may have changed the other fields since this one read them.
    const name = `${target instanceof Element && target.getAttribute("name")}`;
    const values = readForm(form);
    save(key, { ...values, ...loadOrEmpty(key), [name]: values[name] });
    show();
  });
  addEventListener(IMPORTED, () => {
    recall();
    show();
  });
  return recall;
}
