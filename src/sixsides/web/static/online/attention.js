/** Telling a player who is looking elsewhere that it is their move: in the title, and by a sound. */

import { rememberForm } from "../shared/forms.js";
import { t } from "../shared/language.js";
import { notify } from "../shared/messages.js";
import { loadOrEmpty } from "../shared/storage.js";

const SOUND_KEY = "hex.sound-form";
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
  const form = document.getElementById("sound-form");
  if (form instanceof HTMLFormElement) rememberForm(SOUND_KEY, form, () => {});

  account.onChange.push(() => {
    const due = account.games.filter((game) => account.mustMove(game));
    const [count, isElsewhere] = [due.length, due.some(({ id }) => id !== openId?.())];
    const call = count > 1 ? t("Your move ({count})", { count }) : t("Your move");
    document.title = count ? `${call} · ${title}` : title;
    document.querySelector("[data-opens=games-dialog]")?.classList.toggle("due", isElsewhere);
  });
  account.onGameChange.push((game, before) => {
    const isNewTurn = account.mustMove(game) && game.moves.length !== before.moves.length;
    const hasBegun =
      (game.status === "playing" && before.status === "open") ||
      game.rematch_id !== before.rematch_id;
    if (wantsSound() && (isNewTurn || hasBegun || game.status !== before.status)) chime();
    if (hasBegun && ![game.id, game.rematch_id].includes(openId?.() ?? "")) {
      notify(t("An online game of yours has begun. It is in Play, under Your games."));
    }
  });
  // Browsers let a page begin to make sounds only while it is being pressed.
  for (const type of ["click", "keydown"]) {
    addEventListener(type, () => wantsSound() && account.player && wake());
  }
}

function wantsSound() {
  return loadOrEmpty(SOUND_KEY).sound !== "";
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
