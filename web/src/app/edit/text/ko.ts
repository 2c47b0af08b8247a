/** Korean. Machine-made: no native speaker has checked it. */

import type en from "./en";

const players = { B: "흑", W: "백" };

export default {
  toolsLabel: "편집 도구",
  tools: {
    move: "착수",
    black: "흑돌 놓기",
    white: "백돌 놓기",
    erase: "표시나 돌 지우기",
    triangle: "세모",
    square: "네모",
    circle: "동그라미",
    cross: "가위표",
    letter: "알파벳",
    number: "숫자",
  },
  noLiberty: "활로가 없는 돌이 있습니다.",
  turnLabel: "둘 차례",
  toPlay: (player) => `${players[player]} 차례`,
  undo: "실행 취소",
  redo: "다시 실행",
  tree: "변화도 트리",
  makeMain: "본 수순으로",
  deleteFromHere: "여기부터 삭제",
  deleted: "삭제했습니다. 실행 취소로 되돌릴 수 있습니다.",
  commentHint: "이 장면에 대한 해설",
  info: {
    heading: "대국 정보",
    PB: "흑",
    BR: "흑 기력",
    PW: "백",
    WR: "백 기력",
    RE: "결과",
    DT: "날짜",
    GN: "제목",
    EV: "기전",
    PC: "장소",
  },
} satisfies typeof en;
