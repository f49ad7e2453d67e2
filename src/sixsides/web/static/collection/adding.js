/** Adding files to the collection, from any page. */

import { Account } from "../online/account.js";
import { ask } from "../online/requests.js";
import { post } from "../shared/api.js";
import { t } from "../shared/language.js";
import { causeOf, sentenceOf } from "../shared/messages.js";
import { AddingDialog } from "./adding-dialog.js";
import { BUNDLE, parcelsOf } from "./parcels.js";
import { unlessStopped } from "./stopping.js";

/** @typedef {import("./adding-dialog.js").Tally} Tally */

const POLL_MILLISECONDS = 700;
/** One archive may hold a million games. */
const UPLOAD_SECONDS = 3600;
const LONGEST_NAME = 200;

/** @type {AddingDialog | undefined} */
let dialog;
/** @type {Account | undefined} */
let account;
/** @type {{files: File[], done: Promise<void>} | undefined} */
let running;

/**
 * Shows progress and the outcome in a dialog, and resolves once the outcome is there.
 * Files that come meanwhile join the same run.
 * @param {File[]} files
 * @param {{size?: string, problems?: string[]}} options The board for lists of moves, and what
 *   has gone wrong already.
 * @returns {Promise<void>}
 */
export async function addFiles(files, { size = "", problems = [] } = {}) {
  if (running) for (const file of files) running.files.push(file);
  else {
    const waiting = [...files];
    running = { files: waiting, done: run(waiting, size, problems) };
  }
  await running.done;
}

/** @param {string} name */
export function becomePlayer(name) {
  account ??= new Account();
  return account.register(name);
}

/**
 * @param {File[]} waiting
 * @param {string} size
 * @param {string[]} problems
 */
async function run(waiting, size, problems) {
  const stopper = new AbortController();
  const { signal } = stopper;
  /** @type {Tally} */
  const tally = { added: 0, duplicates: 0, bad: problems.length, problems: [...problems] };
  dialog ??= new AddingDialog();
  dialog.open(() => stopper.abort());
  try {
    await unlessStopped(signal, send(waiting, size, tally, dialog, signal));
    if (signal.aborted)
      tally.ending = t(
        "Stopped. A few more may have got in. For the rest, add the same files again.",
      );
  } catch (error) {
    tally.ending = sentenceOf(error);
  }
  stopper.abort();
  running = undefined;
  dialog.showOutcome(tally);
}

/**
 * @param {File[]} waiting
 * @param {string} size
 * @param {Tally} tally
 * @param {AddingDialog} dialog
 * @param {AbortSignal} signal
 */
async function send(waiting, size, tally, dialog, signal) {
  const fetchState = () => ask("GET /api/collection", { signal });
  if ((await fetchState()).needs_player) await dialog.askForName(becomePlayer);
  const { games: before = 0, most_upload_bytes = 0 } = await fetchState();
  let [files, done, added] = [0, 0, 0];
  const show = () => dialog.showProgress(done, files, tally.added);
  const poll = async () => {
    const { games = 0 } = await fetchState().catch(() => ({ games: 0 }));
    tally.added = Math.max(added, games - before); // It stands, if the upload is stopped.
    show();
    setTimeout(poll, POLL_MILLISECONDS);
  };
  setTimeout(poll, POLL_MILLISECONDS);
  while (waiting.length) {
    files += waiting.length;
    for await (const parcel of parcelsOf(waiting.splice(0), most_upload_bytes)) {
      if (signal.aborted) return;
      const reply = await upload(parcel, size, signal);
      tally.added = added += reply.added;
      tally.duplicates += reply.duplicates;
      tally.bad += reply.bad;
      tally.problems.push(...reply.problems.map((line) => line.replace(`${BUNDLE}/`, "")));
      if (reply.is_full) {
        tally.ending = t("Your collection is full, so the rest was not read. Remove some games.");
        return;
      }
      done += parcel.files;
      show();
    }
  }
}

/**
 * @param {import("./parcels.js").Parcel} parcel
 * @param {string} size
 * @param {AbortSignal} signal
 * @returns {Promise<import("#api").Added>}
 */
async function upload({ name, content, refusal }, size, signal) {
  /** @param {string} [cause] */
  const unread = (cause) => {
    const problems = cause ? [t("{name}: {cause}", { name, cause })] : [];
    return { added: 0, duplicates: 0, bad: problems.length, problems, is_full: false };
  };
  if (!content) return unread(refusal);
  const query = new URLSearchParams({ name: name.slice(-LONGEST_NAME), ...(size && { size }) });
  return post(`/api/collection/games?${query}`, content, signal, UPLOAD_SECONDS).catch((error) =>
    unread(causeOf(error)),
  );
}
