/** Simplified Chinese. Machine-made: no native speaker has checked it. */

import type en from "./en";

const players = { B: "黑", W: "白" };

export default {
  newGame: "新对局",
  size: "棋盘大小",
  colour: "执子",
  colours: {
    B: "我执黑",
    W: "我执白",
    either: "猜先",
  },
  strength: "对手",
  levels: ["入门", "初级", "中级", "高级", "强手", "全力"],
  rank: (rank) => `人类棋风 ${rank.replace("k", " 级").replace("d", " 段")}`,
  levelsNote: "等级不等于段级位。如需模仿某一段级位的对手，请在设置中加载人类棋风权重。",
  handicap: "让子",
  stones: (stones) => `${stones} 子`,
  none: "无",
  clock: "用时",
  timeControl: (minutes, periods, seconds) => `${minutes} 分钟，读秒 ${seconds} 秒 ${periods} 次`,
  periods: (periods) => `读秒 ${periods} 次`,
  start: "开始对局",
  you: "你",
  engineName: (strength) => `AI ${typeof strength === "number" ? "等级 " : ""}${strength}`,
  waiting: "正在等待引擎…",
  paused: "已暂停",
  thinking: "思考中…",
  yourTurn: "轮到你了",
  notYourTurn: "还没轮到你。",
  passed: (player) => `${players[player]}方停一手。你也停一手即可终局数子。`,
  undo: "悔棋",
  resign: "认输",
  resignQuestion: "确定认输吗？",
  playOn: "继续对局",
  counting: "正在计算胜负…",
  countingHint: "淡色棋子按死子计算。如有误，点击该棋子即可更正，结果随之更新。",
  sums: {
    territory: "围空",
    stones: "活子",
    prisoners: "提子",
    komi: "贴目",
    total: "合计",
  },
  accept: "确认结果",
  review: "复盘本局",
  results: {
    byPoints: (winner, points) => `${players[winner]}胜 ${points} 目`,
    byResignation: (winner) => `${players[winner]}中盘胜`,
    onTime: (winner) => `${players[winner]}超时胜`,
    draw: "和棋",
    none: "无胜负：局面循环",
  },
} satisfies typeof en;
