/** A warning for an organiser whose browser is about to forget them. */

import { t } from "../shared/language.js";
import { listed } from "../shared/words.js";
import { ask } from "./requests.js";

export async function organisingText() {
  const { organises = [] } = await ask("GET /api/clubs/mine");
  const clubs = listed(organises.map(({ name }) => name));
  return clubs && t("Without that link, this browser can no longer run {clubs}.", { clubs });
}
