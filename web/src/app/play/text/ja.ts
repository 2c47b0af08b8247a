/** Japanese. Machine-made: no native speaker has checked it. */

import type en from "./en";

const players = { B: "黒", W: "白" };

export default {
  newGame: "新しい対局",
  size: "碁盤の大きさ",
  colour: "手番",
  colours: {
    B: "黒番",
    W: "白番",
    either: "ニギリ",
  },
  strength: "相手",
  levels: ["入門", "初級", "中級", "上級", "強豪", "全力"],
  rank: (rank) => `人間風 ${rank.replace("k", " 級").replace("d", " 段")}`,
  levelsNote: "レベルは段級位ではありません。段級位をまねる相手には、設定で人間風ネットワークを読み込んでください。",
  handicap: "置き石",
  stones: (stones) => `${stones} 子`,
  none: "なし",
  clock: "持ち時間",
  timeControl: (minutes, periods, seconds) => `${minutes} 分、秒読み ${seconds} 秒 ${periods} 回`,
  periods: (periods) => `秒読み ${periods} 回`,
  start: "対局開始",
  you: "あなた",
  engineName: (strength) => `AI ${typeof strength === "number" ? "レベル " : ""}${strength}`,
  waiting: "エンジンを待っています…",
  paused: "一時停止中",
  thinking: "考慮中…",
  yourTurn: "あなたの番です",
  notYourTurn: "まだあなたの番ではありません。",
  passed: (player) => `${players[player]}がパスしました。続けてパスすると終局です。`,
  undo: "待った",
  resign: "投了",
  resignQuestion: "投了しますか？",
  playOn: "対局を続ける",
  counting: "地を計算中…",
  countingHint: "薄い石は死に石として数えます。違っていれば盤上で選ぶと、結果も変わります。",
  sums: {
    territory: "地",
    stones: "生きた石",
    prisoners: "アゲハマ",
    komi: "コミ",
    total: "合計",
  },
  accept: "結果を確定",
  review: "この対局を振り返る",
  results: {
    byPoints: (winner, points) => `${players[winner]} ${points} 目勝ち`,
    byResignation: (winner) => `${players[winner]}中押し勝ち`,
    onTime: (winner) => `${players[winner]}の時間切れ勝ち`,
    draw: "持碁",
    none: "無勝負（同形反復）",
  },
} satisfies typeof en;
