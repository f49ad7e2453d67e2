/** What every page does: its settings, opening dialogs, and dismissing a notice. */

import { openDialog } from "./dialogs.js";
import { action } from "./dom.js";
import { dismiss } from "./messages.js";
import { offerSettings } from "./settings.js";

offerSettings();
action("dismiss", dismiss);
document.addEventListener("click", ({ target }) => {
  const opener = target instanceof Element ? target.closest("[data-opens]") : null;
  if (opener) openDialog(`${opener.getAttribute("data-opens")}`);
});
