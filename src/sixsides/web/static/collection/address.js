/** What the page shows, as it stands in the address. */

import { t } from "../shared/language.js";

/** @import { Filter } from "#api" */
/** @typedef {{filter: Filter, page: number, view: "games" | "report"}} Place Pages count from 1. */

const VERSION = "1";
const FIELDS = ["player", "colour", "size", "since", "until", "result", "position"];
const LAST_PAGE = 1e6;

/**
 * Whether the filter makes sense is for the server to say.
 * @returns {Place}
 */
export function currentPlace() {
  const fields = new URLSearchParams(location.hash.slice(1));
  const page = Math.trunc(Number(fields.get("page"))) || 1;
  return {
    filter: filterOf(Object.fromEntries(fields)),
    page: Math.min(Math.max(page, 1), LAST_PAGE),
    view: fields.get("view") === "report" ? "report" : "games",
  };
}

export function checkVersion() {
  const version = new URLSearchParams(location.hash.slice(1)).get("v") ?? VERSION;
  if (version !== VERSION) throw new Error(t("this link was made by a newer Sixsides"));
}

/**
 * @param {Record<string, string>} values
 * @returns {Filter} Only what is given.
 */
export function filterOf(values) {
  const pairs = FIELDS.map((name) => [name, values[name]?.trim()]);
  return Object.fromEntries(pairs.filter(([, value]) => value));
}

/**
 * From the # on.
 * @param {Partial<Place>} changes To the current place.
 */
export function addressOf(changes) {
  const { filter, page, view } = { ...currentPlace(), ...changes };
  const fields = new URLSearchParams({ v: VERSION });
  for (const [name, value] of Object.entries(filter)) fields.set(name, `${value}`);
  if (view !== "games") fields.set("view", view);
  if (page > 1) fields.set("page", `${page}`);
  return `#${fields}`;
}

/** @param {Record<string, string | number>} fields */
export function studyAddress(fields) {
  return `/study#${new URLSearchParams({ v: VERSION, ...fields })}`;
}
