/** The likely moves of two ranks, side by side, from the human-style network. */

import { signal, useSignal, useSignalEffect } from "@preact/signals";
import * as format from "../../common/format";
import { gradeOf } from "../../record/loss";
import { toGtp } from "../../record/points";
import { queryAt } from "../../record/query";
import type { GameNode } from "../../record/tree";
import { Select } from "../controls/fields";
import { launch, working } from "../state/analysis";
import { RANKS } from "../state/engine";
import { game, node } from "../state/study";
import { terms } from "../state/terms";
import { text } from "../text";
import { choices } from "./choices";
import { listedMove } from "./MoveLists";
import { words } from "./text";

const LIKELIEST = 5;
const SETTLE_MILLISECONDS = 60;

const compared = [signal("10k"), signal("3d")];

export function Ranks() {
  return (
    <section class="card ranks" aria-label={words.ranks.heading}>
      <h2>{words.ranks.heading}</h2>
      {compared.map((rank, side) => (
        <Rank key={side} rank={rank} />
      ))}
    </section>
  );
}

function Rank({ rank }: { rank: (typeof compared)[number] }) {
  const answer = useSignal<{ at: GameNode; rank: string; policy: number[] } | undefined>(undefined);
  useSignalEffect(() => {
    const [engine, at, asked] = [working.value, node.value, rank.value];
    if (!engine || !terms.value) return undefined;
    const settings = { maxVisits: 1, includePolicy: true, overrideSettings: { humanSLProfile: `rank_${asked}` } };
    const query = { ...queryAt(game.value, at, terms.value), ...settings, priority: 2 };
    return launch(async (stop) => {
      for await (const reply of engine.analyze(query, { signal: stop })) {
        if ("moveInfos" in reply) answer.value = { at, rank: asked, policy: reply.humanPolicy ?? [] };
      }
    }, SETTLE_MILLISECONDS);
  });
  const policy = answer.value?.at === node.value && answer.value.rank === rank.value ? answer.value.policy : [];
  const likely = policy
    .map((share, index) => ({ share, place: index === policy.length - 1 ? null : index }))
    .filter(({ share }) => share > 0)
    .sort((a, b) => b.share - a.share)
    .slice(0, LIKELIEST);
  const choose = (chosen: string) => {
    rank.value = chosen;
  };
  return (
    <div class="rank">
      <Select
        label={words.ranks.rank}
        options={RANKS.map((each) => [each, words.ranks.name(each)])}
        value={rank.value}
        onChange={choose}
      />
      {likely.map(({ share, place }) => {
        const known = choices.value.find((choice) => choice.place === place && choice.searched);
        return (
          <button
            key={place}
            type="button"
            class={`quiet swatch${known ? ` grade-${gradeOf(known.pointsLost)}` : ""}`}
            style={{ "--share": share }}
            {...listedMove(place)}
          >
            <strong>{text.move(toGtp(place, game.value.size))}</strong>
            <span class="muted">{known && format.change(-known.pointsLost)}</span>
            <span>{format.percent(share)}</span>
          </button>
        );
      })}
    </div>
  );
}
