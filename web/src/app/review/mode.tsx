import { analyseMode } from "../analysis/mode";
import type { Mode } from "../frame/mode";
import { goToMistake } from "../state/review";
import { Graph, Mistakes } from "./Review";

export const reviewMode: Mode = {
  ...analyseMode,
  keys: { ...analyseMode.keys, n: (shift) => goToMistake(shift ? -1 : 1) },
  Panel: () => (
    <>
      <section class="card review">
        <Graph />
        <Mistakes />
      </section>
      <analyseMode.Panel />
    </>
  ),
};
