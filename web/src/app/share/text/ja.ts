/** Japanese. Machine-made: no native speaker has checked it. */

import type en from "./en";

export default {
  link: (move) => (move ? `${move} 手目へのリンク` : "この棋譜へのリンク"),
  linkLabel: "リンク",
  copy: "リンクをコピー",
  copied: "リンクをコピーしました。",
  copyByHand: "クリップボードを使えません。選択されたリンクをコピーしてください。",
  private: "棋譜はリンクの中に入っています。何もアップロードされません。",
  long: (length) => `棋譜を含むため ${length} 文字あります。チャットアプリによっては途中で切れます。`,
  tooLong: "棋譜が大きすぎてリンクにできません。SGF ファイルを共有してください。",
  bare: "コメントと変化図を省く",
  download: "ダウンロード",
  files: {
    sgf: "棋譜",
    annotated: "振り返り付きの棋譜",
    report: "振り返りレポート",
    picture: "盤面の画像",
  },
  making: "作成中…",
  needsReview: "振り返りをダウンロードするには、先に振り返りを実行してください。",
  failed: (reason) => `ファイルを作成できません：${reason}`,
} satisfies typeof en;
