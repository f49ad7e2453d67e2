/** The buttons and keys that step through a finished game. */

import { cellOf } from "../shared/cells.js";
import { isDialogOpen } from "../shared/dialogs.js";
import { action, hasModifier } from "../shared/dom.js";

/** @typedef {import("./session.js").Session} Session */

/** @type {Record<string, (session: Session) => number>} The count of moves that each key shows. */
const PLACES = {
  Home: () => 0,
  ArrowLeft: ({ place }) => place - 1,
  ArrowRight: ({ place }) => place + 1,
  End: ({ record }) => record.moves.length,
};

export class Steps {
  /** @type {Session | undefined} */
  #session;
  #jump = action("jump", () => this.#go(this.#session?.past ? "End" : "Home"));
  #back = action("back", () => this.#go("ArrowLeft"));
  #forward = action("forward", () => this.#go("ArrowRight"));

  constructor() {
    document.addEventListener("keydown", (event) => {
      if (!hasModifier(event) && !isDialogOpen() && !cellOf(event.target)) this.#go(event.key);
    });
  }

  /** @param {Session} session */
  draw(session) {
    this.#session = session;
    const { view, record, past, place } = session;
    for (const { button } of [this.#jump, this.#back, this.#forward]) button.hidden = !view.result;
    this.#jump.button.dataset.face = past ? "other" : "";
    this.#jump.enable(record.moves.length > 0);
    this.#back.enable(place > 0);
    this.#forward.enable(past !== null);
  }

  /** @param {string} key */
  #go(key) {
    const placeIn = PLACES[key];
    if (placeIn) this.#session?.lookAt(placeIn(this.#session));
  }
}
