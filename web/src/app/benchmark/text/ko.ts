/** Korean. Machine-made: no native speaker has checked it. */

import type en from "./en";

export default {
  about:
    "19줄 바둑판에서 스레드 수(동시에 읽는 국면 수)를 늘려 가며 탐색 속도를 잽니다. 작은 신경망으로 1~2분 걸리며 그동안 분석은 쉽니다.",
  waiting: "엔진이 준비되면 시작할 수 있습니다.",
  start: "시작",
  again: "다시 실행",
  preparing: "국면을 얻기 위해 대국 중",
  timing: (threads) => `스레드 ${threads}개 측정 중`,
  finished: "끝났습니다.",
  cancelled: "취소했습니다.",
  failed: (reason) => `벤치마크가 중단되었습니다: ${reason}`,
  results: "결과",
  copy: "결과 복사",
  copied: "복사됨",
  copyFailed: "텍스트를 선택해 복사하세요",
} satisfies typeof en;
