/** Japanese. Machine-made: no native speaker has checked it. */

import type en from "./en";

const players = { B: "黒", W: "白" };

export default {
  toolsLabel: "編集ツール",
  tools: {
    move: "着手",
    black: "黒石を置く",
    white: "白石を置く",
    erase: "記号や石を消す",
    triangle: "三角",
    square: "四角",
    circle: "丸",
    cross: "バツ",
    letter: "アルファベット",
    number: "数字",
  },
  noLiberty: "ダメのない石があります。",
  turnLabel: "手番",
  toPlay: (player) => `${players[player]}番`,
  undo: "元に戻す",
  redo: "やり直す",
  tree: "変化図ツリー",
  makeMain: "本譜にする",
  deleteFromHere: "ここから削除",
  deleted: "削除しました。「元に戻す」で復元できます。",
  commentHint: "この局面へのコメント",
  info: {
    heading: "対局情報",
    PB: "黒番",
    BR: "黒の段級位",
    PW: "白番",
    WR: "白の段級位",
    RE: "結果",
    DT: "対局日",
    GN: "タイトル",
    EV: "棋戦",
    PC: "場所",
  },
} satisfies typeof en;
