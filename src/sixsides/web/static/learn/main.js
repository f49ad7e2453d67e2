/** The book: starts each activity on the page, from the module that it names. */

import { IMPORTED, MEMBER } from "../shared/storage.js";
import { Activity } from "./activity.js";
import { forgetProgress, showProgress } from "./progress.js";

showProgress();
// Another tab may have earned a tick, and Back may bring a page that has been asleep.
for (const event of ["storage", "pageshow", IMPORTED]) addEventListener(event, showProgress);
document.getElementById("forget")?.addEventListener("click", forgetProgress);
// A member's ticks are on the server too, and would only come back.
if (MEMBER) document.getElementById("forget")?.remove();

for (const section of document.querySelectorAll("[data-activity]")) {
  if (!(section instanceof HTMLElement)) continue;
  import(`./activities/${section.dataset.activity}.js`).then(({ start }) =>
    start(new Activity(section)),
  );
}
