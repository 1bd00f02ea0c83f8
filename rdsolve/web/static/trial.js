// Whether a refused placement or move would be allowed under another reading of the rulebook.

import { Job } from "./jobs.js";
import { command, notify } from "./notice.js";

const trying = new Job("trial", {
  done: ({ verdict, notes, sections }) =>
    notify(verdict, { details: [...sections.flatMap(({ items }) => items.map(({ say, more }) => `${say} ${more}`)), ...notes] }),
});

// An offer for a notice. `question` has a puzzle's `text`, and an `action` or an `edit`.
export const underEveryReading = (question) => ({
  label: "Is it so at every table?",
  act: () => command(async () => {
    await trying.start("readings", "", question);
    notify("Trying it under every reading…");
  }),
});
