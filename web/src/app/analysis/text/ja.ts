/** Japanese. Machine-made: no native speaker has checked it. */

import type en from "./en";

export default {
  chances: (player) => `${player}の勝率`,
  longer: "さらに読む",
  table: (player) => `${player}の候補手`,
  columns: { move: "手", change: "損得", lead: "目差", winrate: "勝率", visits: "探索数", prior: "第一感" },
  play: (move) => `${move} に打つ`,
  thinking: "考え中…",
  paused: "解析を停止しています。",
  waiting: "エンジンの準備ができると候補手が表示されます。",
  hint: "手順を進めるか、盤上で試し打ちしてください。",
  lost: (player, move, points) => `${player}の ${move} は ${points} 目の損。`,
  agreed: (player, move) => `${player}の ${move} はエンジンと一致。`,
  better: (move) => `エンジンの推奨は ${move}。`,
  basis: (visits, few) => `探索数${few ? "わずか" : ""} ${visits} での判定です。`,
  checked: "強いネットワークで検証済み。",
  uncertain: "深く読むと変わる可能性があります。",
  why: "なぜ？",
  region: {
    name: "死活",
    firstCorner: "範囲の角を一つ選んでください。",
    secondCorner: "次に対角を選んでください。",
    advice: "双方とも範囲内だけに打ちます。石の一団と外ダメ、逃げ道を含めてください。",
    drop: "全局に戻す",
    after: (player, move, visits) => `${player} ${move} の後（探索数 ${visits}）：`,
    fates: {
      alive: (stones) => `${stones} 子が生き`,
      unsettled: (stones) => `${stones} 子が未確定`,
      dead: (stones) => `${stones} 子が死に`,
    },
    otherFirst: "パスすると、相手が先に打った場合がわかります。",
  },
  ranks: { heading: "人ならどこに打つか", rank: "棋力", name: (rank) => rank.replace("k", " 級").replace("d", " 段") },
} satisfies typeof en;
