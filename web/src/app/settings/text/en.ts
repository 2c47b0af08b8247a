/** The English words, which the other languages follow. */

export default {
  auto: "Automatic",
  theme: "Theme",
  themes: {
    auto: "System",
    light: "Light",
    dark: "Dark",
  },
  palette: "Colours",
  palettes: {
    usual: "Usual",
    "colour-blind": "Colour-blind",
  },
  language: "Language",
  network: "Network",
  hints: {
    b6c96: "The weakest and fastest. It finds big mistakes, also on a phone.",
    b10c128: "Stronger, and still quick without a GPU.",
    b10c384: "Much stronger. The one to use with a GPU.",
    b18c384: "Very strong. It needs a good GPU.",
    b10c512: "A medium transformer. It needs a good GPU.",
    b11c768: "A large transformer. It needs a fast GPU and much memory.",
    b28c512: "The strongest and slowest. It needs a good GPU and much memory.",
    human: "Predicts the moves of people of each rank.",
  } as Record<string, string>,
  ownFile: "Your own file",
  kept: (size: string) => `${size}, stored`,
  toDownload: (size: string) => `${size} to download`,
  delete: (name: string) => `Delete the stored copy of ${name}`,
  human: "Human-style network",
  humanHint:
    "A second network, for opponents that imitate a rank and for the likely moves of each rank. Choose it again to switch it off.",
  chooseHumanFile: "Choose a human-style file",
  device: "Device",
  devices: {
    auto: "Auto",
    webgpu: "GPU",
    wasm: "CPU",
  },
  cores: "Cores",
  inUse: "In use:",
  notKept: "These settings last only until you close this tab.",
  offline: "This page now works without a connection.",
  notOffline: "This page is not stored for use offline.",
  install: "Install as an app",
};
