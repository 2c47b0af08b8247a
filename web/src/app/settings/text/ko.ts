/** Korean. Machine-made: no native speaker has checked it. */

import type en from "./en";

export default {
  auto: "자동",
  theme: "테마",
  themes: {
    auto: "시스템",
    light: "밝게",
    dark: "어둡게",
  },
  palette: "색상",
  palettes: {
    usual: "기본",
    "colour-blind": "색각 보정",
  },
  language: "언어",
  network: "신경망",
  recommended: "추천",
  autoNetwork: "빠른 신경망으로 시작해, 이 기기에서 제때 답할 수 있는 가장 강한 신경망으로 넘어갑니다.",
  hints: {
    b6c96: "가장 약하지만 가장 빠릅니다. 휴대폰에서도 큰 실수를 찾습니다.",
    b10c128: "더 강하고 GPU 없이도 빠릅니다.",
    b10c384: "훨씬 강하며, 어느 기기에서나 계산량에 비해 가장 정확합니다.",
    b18c384: "매우 강합니다. 좋은 GPU가 필요합니다.",
    b10c512: "중형 트랜스포머입니다. 좋은 GPU가 필요합니다.",
    b11c768: "대형 트랜스포머입니다. 빠른 GPU와 많은 메모리가 필요합니다.",
    b28c512: "가장 강하고 가장 느립니다. 좋은 GPU와 많은 메모리가 필요합니다.",
    human: "기력별 사람의 착수를 예측합니다.",
  },
  compactKept: "자동 선택용 경량 사본이 저장되어 있습니다.",
  ownFile: "내 파일",
  kept: (size) => `${size}, 저장됨`,
  toDownload: (size) => `${size} 다운로드 필요`,
  delete: (name) => `저장된 ${name} 삭제`,
  human: "사람 기풍 신경망",
  humanHint: "특정 기력을 흉내 내는 상대와 기력별 예상 수에 쓰는 두 번째 신경망입니다. 다시 누르면 꺼집니다.",
  chooseHumanFile: "사람 기풍 파일 선택",
  device: "장치",
  devices: {
    auto: "자동",
    webgpu: "GPU",
    wasm: "CPU",
  },
  cores: "코어 수",
  inUse: "사용 중:",
  notKept: "이 설정은 탭을 닫을 때까지만 유지됩니다.",
  offline: "이 페이지는 이제 오프라인에서도 작동합니다.",
  notOffline: "이 페이지는 오프라인용으로 저장되어 있지 않습니다.",
  install: "앱으로 설치",
} satisfies typeof en;
