/** The Paper page. The server draws the sheets, and this keeps them in step with the form. */

import { Latest } from "../shared/api.js";
import { action, byId } from "../shared/dom.js";
import { readForm } from "../shared/forms.js";
import { t } from "../shared/language.js";

const TYPING_PAUSE_MILLISECONDS = 400;

const form = byId("choices", HTMLFormElement);
const problem = byId("problem", HTMLElement);
const preview = byId("preview", HTMLElement);
const requests = new Latest();
let typingTimer = 0;

function chosenAddress() {
  const { kind, puzzles = "", title, answers, size = "", per_page = "" } = readForm(form);
  const worksheet = { puzzles, ...(title && { title }), ...(!answers && { answers: "0" }) };
  return `/paper?${new URLSearchParams(kind === "boards" ? { size, per_page } : worksheet)}`;
}

/** @returns {Promise<boolean>} Whether the preview now has the chosen sheets. */
async function refresh() {
  clearTimeout(typingTimer);
  const [address, signal] = [chosenAddress(), requests.renew()];
  const text = await fetch(address, { signal })
    .then((response) => response.text())
    .catch(() => "");
  if (signal.aborted) return false;
  const page = new DOMParser().parseFromString(text, "text/html");
  const refusal = page.getElementById(problem.id)?.textContent;
  problem.textContent = refusal ?? t("Sixsides did not answer. Press Print to try again.");
  preview.replaceChildren(...(page.getElementById(preview.id)?.children ?? []));
  printing.enable(!refusal);
  history.replaceState(null, "", address);
  return refusal === "";
}

// What was typed a moment ago may not be in the preview yet.
const printing = action("print", async () => (await refresh()) && print());
form.addEventListener("input", ({ target }) => {
  const isTyping = target instanceof HTMLInputElement && target.type === "text";
  printing.enable(true);
  requests.renew();
  clearTimeout(typingTimer);
  typingTimer = setTimeout(refresh, isTyping ? TYPING_PAUSE_MILLISECONDS : 0);
});
