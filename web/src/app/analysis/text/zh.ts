/** Simplified Chinese. Machine-made: no native speaker has checked it. */

import type en from "./en";

export default {
  chances: (player) => `${player}胜率`,
  longer: "再多想想",
  table: (player) => `${player}的推荐选点`,
  columns: { move: "选点", change: "目数", lead: "目差", winrate: "胜率", visits: "计算量", prior: "第一感" },
  play: (move) => `下在 ${move}`,
  thinking: "思考中…",
  paused: "分析已暂停。",
  waiting: "引擎就绪后，这里会显示选点。",
  hint: "逐手查看棋谱，或在棋盘上试下。",
  lost: (player, move, points) => `${player} ${move} 损失 ${points} 目。`,
  agreed: (player, move) => `${player} ${move} 与引擎一致。`,
  better: (move) => `引擎推荐 ${move}。`,
  basis: (visits, few) => `计算量${few ? "仅" : "为"} ${visits}。`,
  checked: "已由强权重复核。",
  uncertain: "深入分析后结论可能不同。",
  why: "为什么？",
  region: {
    name: "死活",
    firstCorner: "请选择区域的一个角。",
    secondCorner: "再选择对角。",
    advice: "双方都只在区域内落子。请把整块棋、外气和出路都框进去。",
    drop: "全盘",
    after: (player, move, visits) => `${player} ${move} 之后（计算量 ${visits}）：`,
    fates: {
      alive: (stones) => `${stones} 子活`,
      unsettled: (stones) => `${stones} 子未定`,
      dead: (stones) => `${stones} 子死`,
    },
    otherFirst: "停一手，可查看对方先下的结果。",
  },
  ranks: { heading: "人类棋手会怎么下", rank: "棋力", name: (rank) => rank.replace("k", " 级").replace("d", " 段") },
} satisfies typeof en;
