/** Korean. Machine-made: no native speaker has checked it. */

import type en from "./en";

export default {
  keys: {
    "← →": "한 수 이동, Shift와 함께 10수",
    "Home End": "첫 수와 마지막 수",
    "↑ ↓": "변화 또는 실수의 참고도 바꾸기",
    "n Shift+n": "다음 실수와 이전 실수",
    Enter: "엔진의 수 두기",
    p: "한 수 쉼",
    Space: "엔진 정지 또는 계속",
    Esc: "열린 것 닫기 또는 엔진 정지",
    b: "바둑판으로 이동: 화살표로 고르고 Enter로 착수",
    "1 2 3 4 5": "복기, 분석, 연습, 대국, 편집",
    "e r t w": "후보수, 첫 감각, 형세, 손해 표시",
    "k m": "좌표, 수순 번호",
    "Ctrl+C Ctrl+V": "SGF 복사와 붙여넣기",
    "Ctrl+Z Ctrl+Y": "편집 실행 취소와 다시 실행",
    "?": "이 도움말",
  },
  grades: "손해 본 집",
  candidates:
    "후보수의 위는 집의 증감, 아래는 탐색 수이며 최선의 수에는 하늘색 고리가 있습니다. 마우스를 올리면 참고도가 보이고 휠로 한 수씩 볼 수 있습니다. 흑백 고리는 기보의 다음 수입니다.",
  visits: "탐색 수는 엔진이 읽은 국면의 수입니다. 많을수록 판정을 믿을 수 있습니다.",
  touch: "터치 화면에서는 한 번 눌러 자리를 고르고 다시 눌러 착수합니다. 바둑판을 밀면 수순이 넘어갑니다.",
  credit: "pyengine은 KataGo 신경망을 사용하지만 KataGo 프로젝트와는 무관합니다.",
} satisfies typeof en;
