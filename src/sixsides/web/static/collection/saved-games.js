/** Adding the games that Play and Study keep in this browser. */

import { COLOURS } from "../hex/view.js";
import { ask } from "../online/requests.js";
import { gameOf, FORMAT as PLAY, resultOf } from "../play/record.js";
import { storedNames } from "../play/wording.js";
import { action, byId } from "../shared/dom.js";
import { readForm } from "../shared/forms.js";
import { t, tc, tn } from "../shared/language.js";
import { causeOf } from "../shared/messages.js";
import { Shelf } from "../shared/shelf.js";
import { loadOrEmpty, MEMBER, save } from "../shared/storage.js";
import { submit } from "../shared/submitting.js";
import { dayOf, whenText } from "../shared/words.js";
import { FORMAT as STUDY } from "../study/format.js";
import { becomePlayer } from "./adding.js";

/** @typedef {import("../shared/shelf.js").Saved<import("../play/record.js").GameRecord>} SavedGame */
/** @typedef {import("../shared/shelf.js").Saved<import("../study/record.js").Study>} SavedStudy */

const NAME_KEY = "collection.own-name";
/** What Play calls the person in a game that it hands to Study. */
const PERSON = "You"; // Not words.

/** @param {(files: File[], problems: string[]) => void} add */
export function offerSavedGames(add) {
  const form = byId("saved-form", HTMLFormElement);
  const dialog = byId("saved-dialog", HTMLDialogElement);
  const nameField = byId("own-name", HTMLInputElement);
  const button = action("add-saved", () => {});
  const chosen = () => {
    const [{ games, studies }, ticks] = [shelved(), readForm(form)];
    return { games: ticks.games ? games : [], studies: ticks.studies ? studies : [] };
  };
  const fit = () => {
    const { games, studies } = chosen();
    button.button.disabled = !games.length && !studies.length;
    button.enable(!button.button.disabled);
  };

  form.addEventListener("change", fit);
  dialog.addEventListener("opening", async () => {
    const { games, studies } = shelved();
    byId("saved-games", HTMLElement).textContent = tn(
      "{count:,} finished game from Play",
      "{count:,} finished games from Play",
      games.length,
    );
    byId("saved-studies", HTMLElement).textContent = tn(
      "{count:,} game from Study",
      "{count:,} games from Study",
      studies.length,
    );
    fit();
    nameField.value = loadOrEmpty(NAME_KEY).name ?? MEMBER?.name ?? "";
    const account = await ask("GET /api/online/me").catch(() => null);
    nameField.value ||= account?.player?.name ?? "";
  });
  form.addEventListener("submit", (event) => {
    event.preventDefault();
    submit("saved-outcome", async () => {
      const [name, { games, studies }] = [nameField.value.trim(), chosen()];
      if (!name) throw new Error(t("give your name first"));
      if ((await ask("GET /api/collection")).needs_player) await becomePlayer(name);
      save(NAME_KEY, { name });
      /** @type {string[]} */
      const problems = [];
      const files = [
        ...(await fileOf(tc("page", "Play"), games, (it) => jsonOf(it, name), problems)),
        ...(await fileOf(tc("page", "Study"), studies, (it) => sgfOf(it, name), problems)),
      ];
      if (dialog.open) add(files, problems);
    });
  });
}

/** A game that is not over would be there twice once it is. */
function shelved() {
  const { games } = new Shelf(PLAY.name, PLAY.check).list();
  const studies = new Shelf(STUDY.name, STUDY.check).list().games;
  return {
    games: games.filter(({ game }) => PLAY.isFinished(game)).reverse(),
    studies: studies.filter(({ game }) => game.nodes.some(({ move }) => move)).reverse(),
  };
}

/**
 * @template {{time: number}} Entry
 * @param {string} name
 * @param {Entry[]} entries
 * @param {(entry: Entry) => Promise<string>} write
 * @param {string[]} problems Gets a line for each that cannot be written.
 */
async function fileOf(name, entries, write, problems) {
  const lines = [];
  for (const entry of entries) {
    try {
      lines.push(`${await write(entry)}\n`);
    } catch (error) {
      const which = `${name}, ${whenText(entry.time)}`;
      problems.push(t("{name}: {cause}", { name: which, cause: causeOf(error) }));
    }
  }
  return lines.length ? [new File(lines, name)] : [];
}

/**
 * @param {SavedGame} saved
 * @param {string} person
 */
async function jsonOf({ game, time }, person) {
  const { size, start, moves, swap_rule } = game;
  const [red_player, blue_player] = storedNames(game).map((it) => (it === PERSON ? person : it));
  // The format tells a starting position by the stones at the end.
  const { stones } = start ? await ask("/api/hex/view", { body: gameOf(game) }) : {};
  const cells = COLOURS.map((colour) => [
    colour,
    stones && Object.keys(stones).filter((cell) => stones[cell] === colour),
  ]);
  return JSON.stringify({
    ...{ width: size, height: start?.height ?? size, moves, swap_rule, date: dayOf(time) },
    ...{ red_player, blue_player, ...resultOf(game), ...Object.fromEntries(cells) },
  });
}

/**
 * @param {SavedStudy} saved
 * @param {string} person
 */
async function sgfOf({ game: { width, height, swap_rule, nodes } }, person) {
  const properties = { ...nodes[0]?.properties };
  for (const seat of ["PB", "PW"])
    if (`${properties[seat]}` === PERSON) properties[seat] = [person];
  const body = { width, height, swap_rule, nodes: nodes.with(0, { ...nodes[0], properties }) };
  return (await ask("/api/study/export", { body })).sgf;
}
