/** Simplified Chinese. Machine-made: no native speaker has checked it. */

import type en from "./en";

const players = { B: "黑棋", W: "白棋" };
const move = (vertex: string) => (vertex === "pass" ? "停一手" : vertex);

export default {
  players,
  move,
  retry: "重试",
  board: {
    label: (width, height, position) => `${width}×${height} 围棋盘。${position}`,
    start: (toPlay) => `开局。轮到${players[toPlay]}。`,
    position: (number, player, vertex) => `第 ${number} 手：${players[player]} ${move(vertex)}。`,
    unmoved: (number, toPlay) => `第 ${number} 手之后。轮到${players[toPlay]}。`,
    point: (vertex, stone) => `${vertex}，${stone ? players[stone] : "空"}`,
    tapAgain: "再点一次即可落子。",
    illegal: {
      occupied: (vertex) => `${vertex} 已有棋子。`,
      ko: (vertex) => `不能立即在 ${vertex} 提回劫，请先找劫材。`,
      suicide: (vertex) => `${vertex} 是禁入点：既没有气，也不能提子。`,
      repetition: (vertex) => `${vertex} 会造成全局同形，此规则不允许。`,
    },
  },
  turn: {
    inUse: (player, assumed) => `${players[player]}先行${assumed ? "（推定）" : ""}`,
    switchTo: (player) => `改为${players[player]}先行`,
  },
  steps: {
    label: "手顺",
    first: "第一手",
    backTen: "后退十手",
    back: "上一手",
    forward: "下一手",
    forwardTen: "前进十手",
    last: "最后一手",
    pass: "停一手",
    branches: "后续变化",
    unnamedBranch: (index) => `分支 ${index + 1}`,
    inVariation: "当前为变化图。",
    backToGame: "回到实战",
  },

  stages: {
    download: "正在下载",
    python: "正在启动 Python",
    network: "正在读取权重",
    graph: "正在准备权重",
    ready: "即将完成",
  },

  stronger: {
    offer: (size) => `使用强权重（需下载 ${size}）`,
    why: "快速权重可能漏看整场战斗。可以用强得多的权重来复核。",
    downloading: (loaded, size) => `正在下载强权重：${loaded} / ${size}`,
    loading: "正在准备强权重…",
    failed: (reason) => `强权重无法使用，改由快速权重完成：${reason}`,
    missing: "本站未提供强权重。",
  },

  chart: {
    graph: "全局目差与胜率",
    score: "目差",
    winrate: "黑棋胜率",
  },

  playing: {
    levels: ["入门", "初级", "中级", "高级", "强手", "全力"],
    thinking: "思考中…",
    yourTurn: "轮到你了",
    notYourTurn: "还没轮到你。",
    passed: (player) => `${players[player]}停一手。你也停一手即可终局数子。`,
    undo: "悔棋",
    counting: "正在计算胜负…",
    countingHint: "淡色棋子按死子计算。如有误，点击该棋子即可更正，结果随之更新。",
    results: {
      byPoints: (winner, points) => `${players[winner]}胜 ${points} 目`,
      byResignation: (winner) => `${players[winner]}中盘胜`,
      onTime: (winner) => `${players[winner]}超时胜`,
      draw: "和棋",
      none: "无胜负：局面循环",
    },
  },
} satisfies typeof en;
