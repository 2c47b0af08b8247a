/** Simplified Chinese. Machine-made: no native speaker has checked it. */

import type en from "./en";

export default {
  auto: "自动",
  theme: "主题",
  themes: {
    auto: "跟随系统",
    light: "浅色",
    dark: "深色",
  },
  palette: "配色",
  palettes: {
    usual: "标准",
    "colour-blind": "色盲友好",
  },
  language: "语言",
  network: "权重",
  recommended: "推荐",
  autoNetwork: "先用快速的权重，再换成本设备来得及运行的最强权重。",
  hints: {
    b6c96: "最弱但最快，手机上也能找出大的失误。",
    b10c128: "更强，没有 GPU 也较快。",
    b10c384: "强得多，在任何设备上性价比都最高。",
    b18c384: "非常强，需要较好的 GPU。",
    b10c512: "中型 Transformer，需要较好的 GPU。",
    b11c768: "大型 Transformer，需要高速 GPU 和大量内存。",
    b28c512: "最强也最慢，需要较好的 GPU 和大量内存。",
    human: "预测各段级位棋手的着法。",
  },
  compactKept: "已保存供“自动”使用的精简副本。",
  ownFile: "你自己的文件",
  kept: (size) => `${size}，已保存`,
  toDownload: (size) => `需下载 ${size}`,
  delete: (name) => `删除已保存的 ${name}`,
  human: "人类棋风权重",
  humanHint: "第二个权重，用于模仿段级位的对手及各段级位的常见着法。再次点击即可停用。",
  chooseHumanFile: "选择人类棋风权重文件",
  device: "设备",
  devices: {
    auto: "自动",
    webgpu: "GPU",
    wasm: "CPU",
  },
  cores: "核心数",
  inUse: "正在使用：",
  notKept: "这些设置只保留到关闭此标签页为止。",
  offline: "本页面现在可以离线使用。",
  notOffline: "本页面尚未保存，无法离线使用。",
  install: "安装为应用",
} satisfies typeof en;
