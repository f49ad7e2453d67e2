/** The line on every page that says which member has this device, and leads to their club. */

import { addressOf, GAME_CHANGED } from "../online/rows.js";
import { byId } from "../shared/dom.js";
import { t } from "../shared/language.js";
import { follow, listeners, refresh } from "./belonging.js";

listeners.push(({ membership }) => {
  if (!membership) return;
  const { member, game_id, tasks } = membership;
  byId("member-name", HTMLElement).textContent = member.name;
  const link = byId("member-next", HTMLAnchorElement);
  const isElsewhere = game_id && !location.href.endsWith(addressOf(game_id));
  const hasWork = tasks.some((_, at) => member.standings[at]?.state !== "done");
  link.href = isElsewhere ? addressOf(game_id) : "/club";
  link.textContent = isElsewhere ? t("Your game") : hasWork ? t("Your tasks") : t("Your club");
});
addEventListener(GAME_CHANGED, () => refresh());
follow();
refresh();
