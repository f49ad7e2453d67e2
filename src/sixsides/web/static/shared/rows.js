/** Lists and tables that news redraws under the reader. */

/**
 * Only the rows that differ are replaced, and the focus stays with its row.
 * @param {HTMLElement} list
 * @param {HTMLElement[]} rows One that holds a button needs a `data-key`.
 */
export function showRows(list, rows) {
  const old = new Map([...list.children].map((row) => [row.outerHTML, row]));
  const kept = rows.map((row) => {
    const twin = old.get(row.outerHTML);
    old.delete(row.outerHTML);
    return twin ?? row;
  });
  if (kept.length === list.children.length && kept.every((it, at) => it === list.children[at]))
    return;
  const focusedRow = list.querySelector(":scope > :focus-within");
  const place = controlsIn(focusedRow).indexOf(/** @type {HTMLElement} */ (document.activeElement));
  list.replaceChildren(...kept);
  const key = focusedRow?.getAttribute("data-key");
  if (key)
    controlsIn(list.querySelector(`[data-key="${key}"]`))[place]?.focus({ preventScroll: true });
}

/**
 * @param {Element | null} row
 * @returns {HTMLElement[]}
 */
function controlsIn(row) {
  return [...(row?.querySelectorAll("a, button") ?? [])].filter((it) => it instanceof HTMLElement);
}
