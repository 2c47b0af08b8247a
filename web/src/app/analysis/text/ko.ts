/** Korean. Machine-made: no native speaker has checked it. */

import type en from "./en";

export default {
  chances: (player) => `${player} 승률`,
  longer: "더 읽기",
  table: (player) => `${player}의 추천수`,
  columns: { move: "수", change: "득실", lead: "집 차이", winrate: "승률", visits: "탐색 수", prior: "첫 감각" },
  play: (move) => `${move}에 두기`,
  thinking: "생각 중…",
  paused: "분석을 멈췄습니다.",
  waiting: "엔진이 준비되면 추천수가 나타납니다.",
  hint: "수순을 넘기거나 바둑판에 직접 놓아 보세요.",
  lost: (player, move, points) => `${player} ${move}: ${points}집 손해.`,
  agreed: (player, move) => `${player} ${move}: 엔진과 일치.`,
  better: (move) => `엔진의 추천은 ${move}.`,
  basis: (visits, few) => `탐색 ${visits}회${few ? "만으로" : "로"} 판정했습니다.`,
  checked: "강한 신경망으로 검증했습니다.",
  uncertain: "더 깊이 읽으면 달라질 수 있습니다.",
  why: "왜?",
  region: {
    name: "사활",
    firstCorner: "영역의 한 모서리를 고르세요.",
    secondCorner: "이제 맞은편 모서리를 고르세요.",
    advice: "양쪽 모두 영역 안에만 둡니다. 돌 전체와 바깥 공배, 탈출로를 포함하세요.",
    drop: "전체 보기",
    after: (player, move, visits) => `${player} ${move} 이후(탐색 ${visits}회):`,
    fates: {
      alive: (stones) => `${stones}점 삶`,
      unsettled: (stones) => `${stones}점 미생`,
      dead: (stones) => `${stones}점 죽음`,
    },
    otherFirst: "한 수 쉬면 상대가 먼저 둘 때의 결과를 볼 수 있습니다.",
  },
  ranks: { heading: "사람이라면 둘 곳", rank: "기력", name: (rank) => rank.replace("k", "급").replace("d", "단") },
} satisfies typeof en;
