import { Goban } from "../parts/Goban";
import type { Study } from "../study";

export function Diagram({ study }: { study: Study }) {
  return <Goban study={study} />;
}
