/** What every page does: its settings, opening dialogs, and clearing notices. */

import { openDialog } from "./dialogs.js";
import { action, byId } from "./dom.js";
import { clearNoticesAtEachAct, dismiss } from "./messages.js";
import { offerSettings } from "./settings.js";
import { MEMBER } from "./storage.js";

offerSettings();
clearNoticesAtEachAct();
if (MEMBER || document.cookie.includes("has-sixsides-member=1")) {
  // Before the first paint, so that the board does not move.
  byId("member-name", HTMLElement).textContent = MEMBER?.name ?? "";
  byId("member-bar", HTMLElement).hidden = !MEMBER;
  import("../club/bar.js");
}
if (document.cookie.includes("has-sixsides=1") && !document.getElementById("sound-form")) {
  import("../online/elsewhere.js");
}
// The links share one row with the tools, so longer words must be smaller.
const links = document.querySelector(".masthead nav");
if (links instanceof HTMLElement) {
  const words = [...links.querySelectorAll("a:not(.if-room)")].map((link) => link.textContent);
  links.style.setProperty("--letters", `${words.join("").replace(/\s/g, "").length}`);
}
action("dismiss", dismiss);
document.addEventListener("click", ({ target }) => {
  const opener = target instanceof Element ? target.closest("[data-opens]") : null;
  if (opener) openDialog(`${opener.getAttribute("data-opens")}`);
});
