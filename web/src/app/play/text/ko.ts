/** Korean. Machine-made: no native speaker has checked it. */

import type en from "./en";

const players = { B: "흑", W: "백" };

export default {
  newGame: "새 대국",
  size: "바둑판 크기",
  colour: "돌 색",
  colours: {
    B: "흑번",
    W: "백번",
    either: "돌 가리기",
  },
  strength: "상대",
  levels: ["입문", "초급", "중급", "상급", "고수", "최강"],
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
  thinking: "생각 중…",
  yourTurn: "내 차례입니다",
  notYourTurn: "아직 내 차례가 아닙니다.",
  passed: (player) => `${players[player]}이 패스했습니다. 함께 패스하면 계가합니다.`,
  undo: "무르기",
  resign: "기권",
  resignQuestion: "기권할까요?",
  playOn: "계속 두기",
  counting: "계가 중…",
  countingHint: "흐린 돌은 사석으로 계산합니다. 틀렸다면 그 돌을 누르세요. 결과가 함께 바뀝니다.",
  sums: {
    territory: "집",
    stones: "살아 있는 돌",
    prisoners: "사석",
    komi: "덤",
    total: "합계",
  },
  accept: "결과 확정",
  review: "이 대국 복기",
  results: {
    byPoints: (winner, points) => `${players[winner]} ${points}집 승`,
    byResignation: (winner) => `${players[winner]} 불계승`,
    onTime: (winner) => `${players[winner]} 시간승`,
    draw: "무승부",
    none: "무효: 같은 형태가 반복됨",
  },
} satisfies typeof en;
