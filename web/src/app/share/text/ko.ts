/** Korean. Machine-made: no native speaker has checked it. */

import type en from "./en";

export default {
  link: (move) => (move ? `${move}수 장면 링크` : "이 기보의 링크"),
  linkLabel: "링크",
  copy: "링크 복사",
  copied: "링크를 복사했습니다.",
  copyByHand: "클립보드를 쓸 수 없습니다. 선택된 링크를 직접 복사하세요.",
  private: "기보는 링크 안에 들어 있으며 아무것도 업로드되지 않습니다.",
  long: (length) => `기보가 들어 있어 ${length}자입니다. 일부 메신저는 긴 링크를 자릅니다.`,
  tooLong: "기보가 너무 커서 링크로 만들 수 없습니다. SGF 파일을 공유하세요.",
  bare: "해설과 변화도 빼기",
  download: "다운로드",
  files: {
    sgf: "기보",
    annotated: "복기가 담긴 기보",
    report: "복기 보고서",
    picture: "바둑판 그림",
  },
  making: "만드는 중…",
  needsReview: "복기를 내려받으려면 먼저 복기하세요.",
  failed: (reason) => `파일을 만들 수 없습니다: ${reason}`,
} satisfies typeof en;
