/** Japanese. Machine-made: no native speaker has checked it. */

import type en from "./en";

export default {
  keys: {
    "← →": "進む・戻る（Shift で 10 手）",
    "Home End": "最初・最後の手",
    "↑ ↓": "分岐、または悪手の変化図を切り替え",
    "n Shift+n": "次・前の悪手",
    Enter: "エンジンの手を打つ",
    p: "パス",
    Space: "エンジンの停止・再開",
    Esc: "開いているものを閉じる、またはエンジンを停止",
    b: "碁盤へ移動（矢印で選び、Enter で着手）",
    "1 2 3 4 5": "振り返り、検討、復習、対局、編集",
    "e r t w": "候補手、第一感、勢力、損失マーク",
    "k m": "座標、手数",
    "Ctrl+C Ctrl+V": "SGF のコピー・貼り付け",
    "Ctrl+Z Ctrl+Y": "編集を元に戻す・やり直す",
    "?": "このヘルプ",
  },
  grades: "損した目数",
  candidates:
    "候補手の上段は目数の増減、下段は探索数で、最善手には水色の輪がつきます。マウスを乗せると変化図が表示され、ホイールで手順を追えます。黒や白の輪は棋譜の次の手です。",
  visits: "探索数はエンジンが読んだ局面の数です。多いほど判定は確かになります。",
  touch: "タッチ画面では、1 回目のタップで位置を選び、2 回目で着手します。碁盤をスワイプすると手順が進みます。",
  credit: "pyengine は KataGo のネットワークを使いますが、KataGo とは無関係のプロジェクトです。",
} satisfies typeof en;
