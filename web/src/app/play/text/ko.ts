/** Korean. Machine-made: no native speaker has checked it. */

import common from "../../../common/text/ko";
import type en from "./en";

export default {
  ...common.playing,
  newGame: "새 대국",
  size: "바둑판 크기",
  colour: "돌 색",
  colours: {
    B: "흑번",
    W: "백번",
    either: "돌 가리기",
  },
  strength: "상대",
  rank: (rank) => `사람 기풍 ${rank.replace("k", "급").replace("d", "단")}`,
  levelsNote: "레벨은 급수가 아닙니다. 특정 기력을 흉내 내는 상대를 원하면 설정에서 사람 기풍 신경망을 불러오세요.",
  handicap: "접바둑",
  stones: (stones) => `${stones}점`,
  none: "없음",
  clock: "제한 시간",
  timeControl: (minutes, periods, seconds) => `${minutes}분, 초읽기 ${seconds}초 ${periods}회`,
  periods: (periods) => `초읽기 ${periods}회`,
  start: "대국 시작",
  you: "나",
  engineName: (strength) => `AI ${typeof strength === "number" ? "레벨 " : ""}${strength}`,
  waiting: "엔진을 기다리는 중…",
  paused: "일시 정지됨",
  resign: "기권",
  resignQuestion: "기권할까요?",
  playOn: "계속 두기",
  sums: {
    territory: "집",
    stones: "살아 있는 돌",
    prisoners: "사석",
    tax: "그룹세",
    button: "버튼",
    handicap: "치석 보상",
    komi: "덤",
    total: "합계",
  },
  accept: "결과 확정",
  review: "이 대국 복기",
} satisfies typeof en;
