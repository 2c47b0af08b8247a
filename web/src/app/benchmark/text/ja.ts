/** Japanese. Machine-made: no native speaker has checked it. */

import type en from "./en";

export default {
  about:
    "19 路盤で、スレッド数（同時に読む局面の数）を増やしながら探索の速さを測ります。小さいネットワークで 1〜2 分かかり、その間は解析を休みます。",
  waiting: "エンジンの準備ができたら開始できます。",
  start: "開始",
  again: "もう一度",
  preparing: "局面を用意するために対局中",
  timing: (threads) => `${threads} スレッドを計測中`,
  finished: "完了しました。",
  cancelled: "中止しました。",
  failed: (reason) => `ベンチマークが止まりました：${reason}`,
  results: "結果",
  copy: "結果をコピー",
  copied: "コピーしました",
  copyFailed: "テキストを選択してコピーしてください",
} satisfies typeof en;
