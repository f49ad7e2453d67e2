/** What every page does: its settings, opening dialogs, and clearing notices. */

import { openDialog } from "./dialogs.js";
import { action } from "./dom.js";
import { clearNoticesAtEachAct, dismiss } from "./messages.js";
import { offerSettings } from "./settings.js";

offerSettings();
clearNoticesAtEachAct();
action("dismiss", dismiss);
document.addEventListener("click", ({ target }) => {
  const opener = target instanceof Element ? target.closest("[data-opens]") : null;
  if (opener) openDialog(`${opener.getAttribute("data-opens")}`);
});
