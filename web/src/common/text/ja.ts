/** Japanese. Machine-made: no native speaker has checked it. */

import type en from "./en";

const players = { B: "黒", W: "白" };
const move = (vertex: string) => (vertex === "pass" ? "パス" : vertex);

export default {
  players,
  move,
  retry: "再試行",
  board: {
    label: (width, height, position) => `${width}×${height} の碁盤。${position}`,
    start: (toPlay) => `開始局面。${players[toPlay]}番。`,
    position: (number, player, vertex) => `${number} 手目：${players[player]} ${move(vertex)}。`,
    unmoved: (number, toPlay) => `${number} 手目の後。${players[toPlay]}番。`,
    point: (vertex, stone) => `${vertex}、${stone ? `${players[stone]}石` : "空点"}`,
    tapAgain: "もう一度タップすると着手します。",
    illegal: {
      occupied: (vertex) => `${vertex} にはすでに石があります。`,
      ko: (vertex) => `${vertex} のコウはすぐには取り返せません。先にコウダテを打ってください。`,
      suicide: (vertex) => `${vertex} は着手禁止点です。ダメがなく、石も取れません。`,
      repetition: (vertex) => `${vertex} は同形反復になるため、このルールでは打てません。`,
    },
  },
  turn: {
    inUse: (player, assumed) => `${players[player]}番${assumed ? "（推定）" : ""}`,
    switchTo: (player) => `${players[player]}番にする`,
  },
  steps: {
    label: "手順",
    first: "最初へ",
    backTen: "10 手戻る",
    back: "1 手戻る",
    forward: "1 手進む",
    forwardTen: "10 手進む",
    last: "最後へ",
    pass: "パス",
    branches: "次の手",
    unnamedBranch: (index) => `分岐 ${index + 1}`,
    inVariation: "変化図を表示中です。",
    backToGame: "実戦に戻る",
  },

  stages: {
    download: "ダウンロード中",
    python: "Python を起動中",
    network: "ネットワークを読み込み中",
    graph: "ネットワークを準備中",
    ready: "仕上げ中",
  },

  stronger: {
    offer: (size) => `強いネットワークを使う（${size} をダウンロード）`,
    why: "軽いネットワークは戦いを丸ごと見落とすことがあります。はるかに強いもので確かめられます。",
    downloading: (loaded, size) => `強いネットワークをダウンロード中：${loaded} / ${size}`,
    loading: "強いネットワークを準備中…",
    failed: (reason) => `強いネットワークを使えないため、軽いもので続けます：${reason}`,
    missing: "このサイトには強いネットワークがありません。",
  },

  chart: {
    graph: "一局の目差と勝率",
    score: "目差",
    winrate: "黒の勝率",
  },

  playing: {
    levels: ["入門", "初級", "中級", "上級", "強豪", "全力"],
    thinking: "考慮中…",
    yourTurn: "あなたの番です",
    notYourTurn: "まだあなたの番ではありません。",
    passed: (player) => `${players[player]}がパスしました。続けてパスすると終局です。`,
    undo: "待った",
    counting: "地を計算中…",
    countingHint: "薄い石は死に石として数えます。違っていれば盤上で選ぶと、結果も変わります。",
    results: {
      byPoints: (winner, points) => `${players[winner]} ${points} 目勝ち`,
      byResignation: (winner) => `${players[winner]}中押し勝ち`,
      onTime: (winner) => `${players[winner]}の時間切れ勝ち`,
      draw: "持碁",
      none: "無勝負（同形反復）",
    },
  },
} satisfies typeof en;
