/** Japanese. Machine-made: no native speaker has checked it. */

import type en from "./en";

export default {
  auto: "自動",
  theme: "テーマ",
  themes: {
    auto: "自動",
    light: "ライト",
    dark: "ダーク",
  },
  palette: "配色",
  palettes: {
    usual: "標準",
    "colour-blind": "色覚対応",
  },
  language: "言語",
  network: "ネットワーク",
  recommended: "おすすめ",
  autoNetwork: "軽いネットワークで始め、この端末で間に合う最も強いものに切り替えます。",
  hints: {
    b6c96: "最も弱く最速。スマートフォンでも大きな悪手を見つけます。",
    b10c128: "より強く、GPU なしでも軽快です。",
    b10c384: "はるかに強く、どの端末でも計算量あたりの精度が最も高いです。",
    b18c384: "非常に強力。高性能な GPU が必要です。",
    b10c512: "中型のトランスフォーマー。高性能な GPU が必要です。",
    b11c768: "大型のトランスフォーマー。高速な GPU と多くのメモリが必要です。",
    b28c512: "最強で最も低速。高性能な GPU と多くのメモリが必要です。",
    human: "各段級位の人の着手を予測します。",
  },
  compactKept: "「自動」用の軽量版を保存しています。",
  ownFile: "自分のファイル",
  kept: (size) => `${size}、保存済み`,
  toDownload: (size) => `要ダウンロード ${size}`,
  delete: (name) => `保存済みの ${name} を削除`,
  human: "人間風ネットワーク",
  humanHint: "段級位をまねる相手や、棋力別の着手予測に使う 2 つ目のネットワークです。もう一度選ぶと無効になります。",
  chooseHumanFile: "人間風ネットワークのファイルを選ぶ",
  device: "デバイス",
  devices: {
    auto: "自動",
    webgpu: "GPU",
    wasm: "CPU",
  },
  cores: "コア数",
  inUse: "使用中：",
  notKept: "この設定はタブを閉じるまで有効です。",
  offline: "このページはオフラインでも使えます。",
  notOffline: "このページはオフライン用に保存されていません。",
  install: "アプリとしてインストール",
} satisfies typeof en;
