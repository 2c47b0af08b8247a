/** Japanese. Machine-made: no native speaker has checked it. */

import common from "../../../common/text/ja";
import type en from "./en";

export default {
  ...common.playing,
  newGame: "新しい対局",
  size: "碁盤の大きさ",
  colour: "手番",
  colours: {
    B: "黒番",
    W: "白番",
    either: "ニギリ",
  },
  strength: "相手",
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
  resign: "投了",
  resignQuestion: "投了しますか？",
  playOn: "対局を続ける",
  sums: {
    territory: "地",
    stones: "生きた石",
    prisoners: "アゲハマ",
    tax: "切り賃",
    button: "ボタン",
    handicap: "置き石の補償",
    komi: "コミ",
    total: "合計",
  },
  accept: "結果を確定",
  review: "この対局を振り返る",
} satisfies typeof en;
