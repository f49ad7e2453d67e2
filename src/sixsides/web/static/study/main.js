/** The Study page: which study is open, and the choices that are remembered. */

import { byId } from "../shared/dom.js";
import { takeWish } from "../shared/format.js";
import { readForm, rememberForm, writeForm } from "../shared/forms.js";
import { Library } from "../shared/library.js";
import { attempt } from "../shared/storage.js";
import { offerCollecting } from "./collecting.js";
import { Deck } from "./deck.js";
import { Explorer } from "./explorer.js";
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
import { Visits, visitIn } from "./visits.js";

// A link to the swap map or the collection is no study, so the library must not hear of it.
addEventListener("hashchange", async (event) => {
  const [mapped, visit] = [swapMapIn(location.hash), visitIn(location.hash)];
  if (!visit && !(mapped && screen.session)) return;
  event.stopImmediatePropagation();
  if (visit && (await follow(visit))) return;
  if (!screen.session) return resume();
  screen.session.save();
  if (mapped) swapMap.show(mapped);
});

const screen = new Screen();
/** @type {Library<import("./record.js").Study>} */
const library = new Library(FORMAT, async (study, signal) => {
  visits.renew();
  const show = await prepare(study, signal, (changed) => library.save(changed));
  return () => {
    visits.end();
    show();
  };
});
/** @type {Visits} */
const visits = new Visits(screen, library, prepare, resume);
const openForm = byId("open-form", HTMLFormElement);
const displayForm = byId("display-form", HTMLFormElement);
const tabForm = byId("tab-form", HTMLFormElement);
const swapRule = byId("swap-rule", HTMLInputElement);
/** Where the engine has a place of its own, it needs no tab. */
const roomy = matchMedia("(min-width: 52.01rem) and (min-height: 40rem)");
const upright = matchMedia("(max-width: 52rem) and (orientation: portrait)");

/** @type {import("./visits.js").Prepare} */
async function prepare(study, signal, save) {
  screen.session?.saveTyping();
  const session = new Session(study, { save, draw: () => screen.draw() });
  await session.check(signal);
  return (mode) => {
    writeForm(openForm, { width: study.width, height: study.height });
    screen.show(session, mode);
  };
}

async function openFirst() {
  const mapped = swapMapIn(location.hash);
  if (mapped) history.replaceState(null, "", location.pathname);
  const wantsReview = takeWish("review");
  const visit = visitIn(location.hash);
  if (!(visit && (await follow(visit)))) await resume();
  if (mapped) swapMap.show(mapped);
  if (!wantsReview || !screen.session) return;
  writeForm(tabForm, { tab: "review" });
  showChoices();
  if (!screen.session.review) screen.review.start();
}

/** @param {URLSearchParams} visit */
function follow(visit) {
  const player = visit.get("deck");
  return player === null ? visits.follow(visit) : deck.run(player);
}

/** Open the address's study, or else this tab's own. */
async function resume() {
  if (visitIn(location.hash)) history.replaceState(null, "", location.pathname);
  await library.openFirst(() => {
    const { width, height } = sizeIn(openForm);
    return emptyStudy(width, height, false);
  });
  await catchUp();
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
const collect = offerCollecting(screen, () => explorer.refresh());
new Opener((study) => library.open(study), swapMap, collect);
new Setup(screen);
const deck = new Deck(screen, new Retry(screen), visits);
const explorer = new Explorer(screen, visits, (study) => library.open(study));
navigate(screen);
offerSharing(screen);
offerPlayingOn(screen);
listStudies(library);
showChoices();
openFirst();
