/** The English words, which the other languages follow. */

import { count } from "../../../common/format";

export default {
  about:
    "Times the search on 19×19 with more and more threads, which are the positions that it has in flight at once. " +
    "It takes a minute or two with a small network, and the analysis rests meanwhile.",
  waiting: "The benchmark can start once the engine is ready.",
  start: "Start",
  again: "Run again",
  preparing: "Playing a game to take positions from",
  timing: (threads: number) => `Timing ${count(threads, "thread")}`,
  finished: "Finished.",
  cancelled: "Cancelled.",
  failed: (reason: string) => `The benchmark stopped: ${reason}`,
  results: "Results",
  copy: "Copy the results",
  copied: "Copied",
  copyFailed: "Select the text to copy it",
};
