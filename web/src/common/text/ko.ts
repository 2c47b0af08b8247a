/** Korean. Machine-made: no native speaker has checked it. */

import type en from "./en";

const players = { B: "흑", W: "백" };
const move = (vertex: string) => (vertex === "pass" ? "한 수 쉼" : vertex);

export default {
  players,
  move,
  retry: "다시 시도",
  board: {
    label: (width, height, position) => `${width}×${height} 바둑판. ${position}`,
    start: (toPlay) => `시작. ${players[toPlay]} 차례.`,
    position: (number, player, vertex) => `${number}수: ${players[player]} ${move(vertex)}.`,
    unmoved: (number, toPlay) => `${number}수 이후. ${players[toPlay]} 차례.`,
    point: (vertex, stone) => `${vertex}, ${stone ? `${players[stone]}돌` : "빈 자리"}`,
    tapAgain: "한 번 더 누르면 착수합니다.",
    illegal: {
      occupied: (vertex) => `${vertex}에는 이미 돌이 있습니다.`,
      ko: (vertex) => `${vertex}의 패는 바로 되따낼 수 없습니다. 먼저 팻감을 쓰세요.`,
      suicide: (vertex) => `${vertex} 자리는 착수 금지입니다. 활로가 없고 따내는 돌도 없습니다.`,
      repetition: (vertex) => `${vertex} 자리는 동형 반복이라 이 규칙에서는 둘 수 없습니다.`,
    },
  },
  turn: {
    inUse: (player, assumed) => `${players[player]} 차례${assumed ? "(추정)" : ""}`,
    switchTo: (player) => `${players[player]} 차례로 바꾸기`,
  },
  steps: {
    label: "수순",
    first: "처음으로",
    backTen: "10수 뒤로",
    back: "이전 수",
    forward: "다음 수",
    forwardTen: "10수 앞으로",
    last: "마지막으로",
    pass: "한 수 쉼",
    branches: "다음 수",
    unnamedBranch: (index) => `변화 ${index + 1}`,
    inVariation: "참고도를 보고 있습니다.",
    backToGame: "실전으로",
  },

  stages: {
    download: "내려받는 중",
    python: "Python 시작 중",
    network: "신경망 읽는 중",
    graph: "신경망 준비 중",
    ready: "마무리 중",
  },

  stronger: {
    offer: (size) => `강한 신경망 사용 (${size} 다운로드)`,
    why: "빠른 신경망은 전투를 통째로 놓칠 수 있습니다. 훨씬 강한 신경망으로 확인할 수 있습니다.",
    downloading: (loaded, size) => `강한 신경망 다운로드 중: ${loaded} / ${size}`,
    loading: "강한 신경망 준비 중…",
    failed: (reason) => `강한 신경망을 쓸 수 없어 빠른 신경망으로 계속합니다: ${reason}`,
    missing: "이 사이트에는 강한 신경망이 없습니다.",
  },

  chart: {
    graph: "대국 전체의 집 차이와 승률",
    score: "집 차이",
    winrate: "흑 승률",
  },

  playing: {
    levels: ["입문", "초급", "중급", "상급", "고수", "최강"],
    thinking: "생각 중…",
    yourTurn: "내 차례입니다",
    notYourTurn: "아직 내 차례가 아닙니다.",
    passed: (player) => `${players[player]}이 패스했습니다. 함께 패스하면 계가합니다.`,
    undo: "무르기",
    counting: "계가 중…",
    countingHint: "흐린 돌은 사석으로 계산합니다. 틀렸다면 그 돌을 누르세요. 결과가 함께 바뀝니다.",
    results: {
      byPoints: (winner, points) => `${players[winner]} ${points}집 승`,
      byResignation: (winner) => `${players[winner]} 불계승`,
      onTime: (winner) => `${players[winner]} 시간승`,
      draw: "무승부",
      none: "무효: 같은 형태가 반복됨",
    },
  },
} satisfies typeof en;
