/** Telling a player who is looking elsewhere that it is their move: in the title, and by a sound. */

import { byId } from "../shared/dom.js";
import { readForm, rememberForm } from "../shared/forms.js";
import { t } from "../shared/language.js";

const NOTES_HERTZ = [660, 880];
const NOTE_SECONDS = 0.12;

/** @type {AudioContext | undefined} */
let audio;

/**
 * @param {import("./account.js").Account} account
 * @param {() => string | undefined} [openId] Of the game on show, which needs no mark on the list.
 */
export function callAttention(account, openId) {
  const { title } = document;
  const form = byId("sound-form", HTMLFormElement);
  rememberForm(`hex.${form.id}`, form, () => {});

  account.onChange.push(() => {
    const due = account.games.filter((game) => account.mustMove(game));
    const [count, isElsewhere] = [due.length, due.some(({ id }) => id !== openId?.())];
    const call = count > 1 ? t("Your move ({count})", { count }) : t("Your move");
    document.title = count ? `${call} · ${title}` : title;
    document.querySelector("[data-opens=games-dialog]")?.classList.toggle("due", isElsewhere);
  });
  account.onGameChange.push((game, before) => {
    const isNewTurn = account.mustMove(game) && game.moves.length !== before.moves.length;
    if (readForm(form).sound && (isNewTurn || game.status !== before.status)) chime();
  });
  // Browsers let a page begin to make sounds only while it is being pressed.
  for (const type of ["click", "keydown"]) {
    addEventListener(type, () => readForm(form).sound && account.player && wake());
  }
}

function wake() {
  audio ??= new AudioContext();
  audio.resume().catch(() => {}); // There may be no speaker.
  return audio;
}

function chime() {
  const context = wake();
  for (const [index, frequency] of NOTES_HERTZ.entries()) {
    const start = context.currentTime + index * NOTE_SECONDS;
    const [tone, volume] = [new OscillatorNode(context, { frequency }), new GainNode(context)];
    volume.gain.setValueAtTime(0.15, start);
    volume.gain.exponentialRampToValueAtTime(0.001, start + 2 * NOTE_SECONDS);
    tone.connect(volume).connect(context.destination);
    tone.start(start);
    tone.stop(start + 2 * NOTE_SECONDS);
  }
}
