/** Every word that the page itself shows. The engine's errors and the record reader's warnings arrive in English. */

import type { Player, Progress } from "../engine/types";
import type { Illegality } from "../record/position";

const players: Record<Player, string> = { B: "Black", W: "White" };
const count = (number: number, unit: string) => `${number.toLocaleString("en")} ${unit}${number === 1 ? "" : "s"}`;
const megabytes = (bytes: number) => `${(bytes / 1e6).toFixed(1)} MB`;
const move = (vertex: string) => (vertex === "pass" ? "Pass" : vertex);

export const text = {
  product: "pyengine",
  title: (game: string) => `${game} · pyengine`,
  players,
  move,
  megabytes,
  close: "Close",
  dismiss: "Dismiss",
  retry: "Try again",

  lead(blackLead: number, digits = 1): string {
    const points = Math.abs(blackLead).toFixed(digits);
    return Number(points) === 0 ? points : `${blackLead > 0 ? "B" : "W"}+${points}`;
  },
  change(points: number): string {
    const size = Math.abs(points).toFixed(Math.abs(points) < 9.95 ? 1 : 0);
    return Number(size) === 0 ? size : `${points > 0 ? "+" : "−"}${size}`;
  },
  percent: (fraction: number) => `${Math.round(fraction * 100)}%`,
  shortCount: (number: number) => (number < 1000 ? `${number}` : `${(number / 1000).toFixed(number < 9950 ? 1 : 0)}k`),

  welcome: {
    heading: "See which moves decided your game",
    lead: "KataGo’s networks, running in this tab. There is nothing to install, and your games stay on your device.",
    open: "Open a game",
    sample: "Try a sample game",
    hint: "Or drop a file here, or paste SGF. GIB, NGF and UGF files open too.",
    empty: "Start from an empty board:",
    size: (side: number) => `${side}×${side}`,
    picture: "A position from the sample game",
  },

  file: {
    open: "Open",
    menu: "More",
    paste: "Paste SGF",
    pasteLabel: "The text of a game record",
    pasteSubmit: "Open this record",
    copy: "Copy SGF",
    download: "Download SGF",
    empty: (side: number) => `Empty ${side}×${side} board`,
    copied: "The SGF is on the clipboard.",
    copyFailed: "The browser refused the clipboard. Download the SGF instead.",
    drop: "Drop a game to open it",
    pasted: "the pasted text",
    reading: (name: string) => `Reading ${name}…`,
    failed: (name: string, reason: string) => `Could not open ${name}: ${reason}`,
    unreadable: "The record reader’s answer was not well-formed SGF.",
    warnings: "Notes on this file",
    defaultName: "game",
  },

  game: {
    versus: (black: string, white: string) => `${black} vs ${white}`,
    chooser: "Game in this file",
    entry: (index: number, total: number, name: string) => `Game ${index + 1} of ${total}: ${name}`,
    captures: (stones: number) => count(stones, "capture"),
    toPlay: "to play",
    rules: "Rules",
    komi: "Komi",
    ruleNames: {
      japanese: "Japanese",
      chinese: "Chinese",
      korean: "Korean",
      aga: "AGA",
      "new-zealand": "New Zealand",
      "tromp-taylor": "Tromp-Taylor",
    } as Record<string, string>,
    rulesInUse: (name: string, assumed: boolean) => `${name} rules${assumed ? " (assumed)" : ""}`,
    komiInUse: (komi: number, assumed: boolean) => `komi ${komi}${assumed ? " (assumed)" : ""}`,
    handicap: (stones: number) => `handicap ${stones}`,
    result: (result: string) => `result ${result}`,
    change: "Change",
    termsHeading: "Rules and komi",
    termsHint: "They are written into the record that you copy or download, and the analysis starts again.",
    apply: "Apply",
    comment: "Comment",
    edited: "The record sets stones or the turn in mid-game. Analysis starts afresh there, without earlier captures.",
  },

  board: {
    label: (width: number, height: number, position: string) => `Go board, ${width} by ${height}. ${position}`,
    start: (toPlay: Player) => `Start. ${players[toPlay]} to play.`,
    position: (number: number, player: Player, vertex: string) => `Move ${number}: ${players[player]} ${move(vertex)}.`,
    unmoved: (number: number, toPlay: Player) => `After move ${number}. ${players[toPlay]} to play.`,
    illegal: {
      occupied: (vertex) => `There is already a stone at ${vertex}.`,
      ko: (vertex) => `${vertex} would retake the ko at once. Play elsewhere first.`,
      suicide: (vertex) => `${vertex} would be suicide: it has no liberty and captures nothing.`,
      repetition: (vertex) => `${vertex} would repeat an earlier position, which these rules forbid.`,
    } satisfies Record<Illegality | "repetition", (vertex: string) => string>,
  },

  steps: {
    label: "Moves",
    first: "First move",
    backTen: "Back ten moves",
    back: "Previous move",
    forward: "Next move",
    forwardTen: "Forward ten moves",
    last: "Last move",
    pass: "Pass",
    counter: (number: number, total: number) => `${number} / ${total}`,
    branches: "Continues with",
    unnamedBranch: (index: number) => `Branch ${index + 1}`,
    inVariation: "You are in a variation.",
    backToGame: "Back to the game",
  },

  layers: {
    label: "Show on the board",
    candidates: "Candidates",
    ownership: "Ownership",
    policy: "Policy",
    dots: "Loss dots",
    numbers: "Move numbers",
    coordinates: "Coordinates",
    colourBlind: "Colour-blind palette",
  },

  analysis: {
    label: "Analysis",
    pause: "Pause",
    resume: "Resume",
    score: "Score",
    winrate: (player: Player) => `${players[player]}’s chances`,
    visits: "Visits",
    unknown: "–",
    longer: "Think longer",
    failed: (reason: string) => `The analysis stopped: ${reason}`,
    table: (player: Player) => `Best moves for ${players[player]}`,
    columns: { move: "Move", change: "Points", lead: "Score", winrate: "Wins", visits: "Visits", prior: "Policy" },
    play: (vertex: string) => `Play ${move(vertex)}`,
    thinking: "Thinking…",
    paused: "Analysis is paused.",
    waiting: "Moves appear here once the engine is ready.",
  },

  review: {
    label: "Score and win rate through the game",
    score: "Score",
    winrate: "Black’s win rate",
    progress: (done: number, total: number, visits: number) => `${done} of ${total} positions, ${visits} visits each`,
    done: (visits: number) => `${visits < 100 ? "A rough look: only " : ""}${count(visits, "visit")} a move`,
    deeper: "Look deeper",
    previous: "Previous mistake",
    next: "Next mistake",
    mistakes: (number: number) => (number ? count(number, "mistake") : "No mistakes found"),
    noneFurther: (finished: boolean) => (finished ? "No more mistakes that way." : "No more mistakes that way so far."),
    upcoming: (player: Player, vertex: string, points: number) =>
      `${players[player]}’s next move, ${move(vertex)}, loses ${points.toFixed(1)} points.`,
    lost: (player: Player, vertex: string, points: number) =>
      `${players[player]}’s ${move(vertex)} lost ${points.toFixed(1)} points.`,
    agreed: (player: Player, vertex: string) => `${players[player]}’s ${move(vertex)} was the engine’s choice.`,
    better: (vertex: string) => `The engine prefers ${move(vertex)}.`,
    basis: (visits: number) => `Judged on ${visits < 100 ? "only " : ""}${count(visits, "visit")}.`,
    hint: "Step through the game, or try a move on the board.",
  },

  engine: {
    heading: "Network and device",
    stages: {
      download: "Downloading",
      python: "Starting Python",
      network: "Reading the network",
      graph: "Preparing the network",
      ready: "Finishing",
    } satisfies Record<Progress["stage"], string>,
    starting: "Starting the engine",
    bytes: (loaded: number, total: number) => `${megabytes(loaded)} of ${megabytes(total)}`,
    summary: (net: string, device: string) => `${net} · ${device}`,
    gpu: "GPU",
    cpu: "CPU",
    absent: "No network",
    failed: (reason: string) => `The engine could not start: ${reason}`,
    kept: (net: string) => `${net} is still in use.`,
    needsFile: "This site carries no network. To analyse, choose a KataGo network file (.bin.gz, .txt.gz or .onnx).",
    chooseFile: "Choose a network file",
    chooseOther: "Choose a network",
    fileHint: "A KataGo network (.bin.gz, .txt.gz or .onnx) needs no converting, and stays on your device.",
    siteNets: "Networks on this site",
    inUse: "In use",
    facts: { model: "Network", device: "Device", runtime: "Runtime" },
    device: (device: string, cores: number | undefined) => (cores ? `${device}, ${count(cores, "core")}` : device),
    runtime: (provider: string, precision: string, form: string) =>
      `${provider === "webgpu" ? "WebGPU" : "WebAssembly"}, ${precision}, ${form} graph`,
  },

  benchmark: {
    heading: "Benchmark",
    about:
      "Times the search on 19×19 with more and more threads, which are the positions that it has in flight at once. " +
      "It takes a minute or two with a small network, and the analysis rests meanwhile.",
    waiting: "The benchmark can start once the engine is ready.",
    start: "Start",
    again: "Run again",
    cancel: "Cancel",
    preparing: "Playing a game to take positions from",
    timing: (threads: number) => `Timing ${count(threads, "thread")}`,
    finished: "Finished.",
    cancelled: "Cancelled.",
    failed: (reason: string) => `The benchmark stopped: ${reason}`,
    results: "Results",
    copy: "Copy the results",
    copied: "Copied",
    copyFailed: "Select the text to copy it",
  },

  help: {
    heading: "Keys and colours",
    keys: [
      ["← →", "Step; with Shift, ten moves"],
      ["Home End", "First and last move"],
      ["↑ ↓", "Change branch"],
      ["n Shift+n", "Next and previous mistake"],
      ["Enter", "Play the engine’s move"],
      ["p", "Pass"],
      ["Space", "Pause or resume the analysis"],
      ["Esc", "Stop the analysis"],
      ["e r t w", "Candidates, policy, ownership, loss dots"],
      ["k m", "Coordinates, move numbers"],
      ["Ctrl+C Ctrl+V", "Copy and paste SGF"],
      ["?", "This help"],
    ] as const,
    grades: "Points lost",
    grade: (from: number | undefined) => (from === undefined ? "under 0.5" : `${from}+`),
    candidates:
      "A candidate shows its change in points above its visits, and the best has a cyan ring. Rest the mouse on one " +
      "to see its variation, and turn the wheel to step through it. A black or white ring is the record’s next move.",
    touch: "On a touch screen, tap once to aim and again to play, and swipe the board to step.",
    credit: "pyengine runs KataGo’s networks, and is not affiliated with KataGo.",
  },
};
