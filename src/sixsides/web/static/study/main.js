/** The Study page: which study is open, and the choices that are remembered. */

import { byId } from "../shared/dom.js";
import { takeWish } from "../shared/format.js";
import { readForm, rememberForm, writeForm } from "../shared/forms.js";
import { Library } from "../shared/library.js";
import { attempt } from "../shared/storage.js";
import { FORMAT } from "./format.js";
import { navigate } from "./navigation.js";
import { Opener } from "./opening.js";
import { emptyStudy } from "./record.js";
import { Retry } from "./retry.js";
import { listStudies } from "./saved-list.js";
import { Screen } from "./screen.js";
import { Session } from "./session.js";
import { Setup } from "./setup.js";
import { offerPlayingOn, offerSharing } from "./sharing.js";
import { sizeIn } from "./sizes.js";
import { SwapMap, swapMapIn } from "./swap-map.js";

// A link to the swap map is no study, so the library must not hear of it.
addEventListener("hashchange", (event) => {
  const mapped = swapMapIn(location.hash);
  if (!mapped || !screen.session) return;
  event.stopImmediatePropagation();
  screen.session.save();
  swapMap.show(mapped);
});

const screen = new Screen();
const library = new Library(FORMAT, prepare);
const openForm = byId("open-form", HTMLFormElement);
const displayForm = byId("display-form", HTMLFormElement);
const tabForm = byId("tab-form", HTMLFormElement);
const swapRule = byId("swap-rule", HTMLInputElement);
/** Where the engine has a place of its own, it needs no tab. */
const roomy = matchMedia("(min-width: 52.01rem) and (min-height: 40rem)");
const upright = matchMedia("(max-width: 52rem) and (orientation: portrait)");

/**
 * @param {import("./record.js").Study} study
 * @param {AbortSignal} signal
 */
async function prepare(study, signal) {
  screen.session?.saveTyping();
  const session = new Session(study, {
    save: (study) => library.save(study),
    draw: () => screen.draw(),
  });
  await session.check(signal);
  return () => {
    writeForm(openForm, { width: study.width, height: study.height });
    screen.show(session);
  };
}

async function openFirst() {
  const mapped = swapMapIn(location.hash);
  if (mapped) history.replaceState(null, "", location.pathname);
  const wantsReview = takeWish("review");
  await library.openFirst(() => {
    const { width, height } = sizeIn(openForm);
    return emptyStudy(width, height, false);
  });
  await catchUp();
  if (mapped) swapMap.show(mapped);
  if (!wantsReview || !screen.session) return;
  writeForm(tabForm, { tab: "review" });
  showChoices();
  if (!screen.session.review) screen.review.start();
}

/** Take up what another tab has added to this study, or the next edit would make two of it. */
async function catchUp() {
  const { session, mode, explore } = screen;
  if (!session || mode !== explore || session.reviews.running) return;
  const newer = library.shelf.newer();
  if (newer && !attempt(() => library.shelf.current()?.isUnsaved)) await library.openSaved(newer);
}

function showChoices() {
  if (roomy.matches && readForm(tabForm).tab === "engine") writeForm(tabForm, { tab: "moves" });
  byId("study", HTMLElement).dataset.tab = readForm(tabForm).tab;
  const { shape, coordinates } = readForm(displayForm);
  screen.board.set({
    flat: shape === "flat",
    tilted: shape === "auto" && upright.matches,
    coordinates: Boolean(coordinates),
  });
  screen.draw();
  screen.moveList.reveal();
}

for (const form of [displayForm, tabForm, byId("overlay-form", HTMLFormElement)]) {
  rememberForm(`study.${form.id}`, form, showChoices);
}
for (const query of [roomy, upright]) query.addEventListener("change", showChoices);
// A tab may be closed, or put away by a phone, without another word.
document.addEventListener("visibilitychange", () => screen.session?.saveTyping());
addEventListener("focus", catchUp);
swapRule.addEventListener("change", () => screen.session.setSwapRule(swapRule.checked));
screen.onDraw.push(() => {
  swapRule.checked = screen.session.board.swap_rule;
});

const swapMap = new SwapMap(screen, (study) => library.open(study));
new Opener((study) => library.open(study), swapMap);
new Setup(screen);
new Retry(screen);
navigate(screen);
offerSharing(screen);
offerPlayingOn(screen);
listStudies(library);
showChoices();
openFirst();
