/** What every page does: its settings, opening dialogs, and clearing notices. */

import { openDialog } from "./dialogs.js";
import { action, byId } from "./dom.js";
import { clearNoticesAtEachAct, dismiss } from "./messages.js";
import { offerSettings } from "./settings.js";
import { MEMBER } from "./storage.js";

offerSettings();
clearNoticesAtEachAct();
if (MEMBER || document.cookie.includes("has-member=1")) {
  // Before the first paint, so that the board does not move.
  byId("member-name", HTMLElement).textContent = MEMBER?.name ?? "";
  byId("member-bar", HTMLElement).hidden = !MEMBER;
  import("../club/bar.js");
}
action("dismiss", dismiss);
document.addEventListener("click", ({ target }) => {
  const opener = target instanceof Element ? target.closest("[data-opens]") : null;
  if (opener) openDialog(`${opener.getAttribute("data-opens")}`);
});
