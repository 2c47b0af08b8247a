/** The public types of pyengine.js. Queries and replies are those of KataGo's JSON analysis engine. */

import type { Findings } from "./findings";

export type Provider = "auto" | "webgpu" | "wasm";

/** KataGo's config keys, such as `maxVisits` or `reportAnalysisWinratesAs`. */
export type Settings = Readonly<Record<string, string | number | boolean>>;

export interface EngineOptions {
  /**
   * A name from `listNets()`, a URL, or the user's own file. Without it the engine has the site's first network, and a
   * review goes on to stronger ones.
   */
  net?: string | URL | Blob;
  /** Without `net`, starts with a copy of the first network of half the size, whose answers differ a little. */
  compact?: boolean;
  /** A human-style network beside the main one, given in the same ways. It is heard once `humanSLProfile` is set. */
  humanNet?: string | URL | Blob;
  /** "auto", the default, takes WebGPU only on a hardware adapter that gives the right answers. */
  provider?: Provider;
  /** Cores for inference on WASM. The default follows the device. */
  threads?: number;
  config?: Settings;
  /** Called often while the engine starts, and not afterwards. */
  onProgress?: (progress: Progress) => void;
  /** Called whenever `engine.info` has changed. */
  onInfo?: (info: EngineInfo) => void;
  /** Whether a stronger network is downloaded unasked. By default it is, except on a metered line or with Save-Data. */
  autoDownload?: boolean;
  /** Gives up starting. It has no effect once `createEngine` has resolved. */
  signal?: AbortSignal;
}

export interface Progress {
  /** In this order: files arrive unless all are stored, Python starts, the network is read, its graph is built and checked. */
  stage: "download" | "python" | "network" | "graph" | "ready";
  /** A short English phrase for the stage. */
  message: string;
  /** Bytes at hand so far, from the site or the browser's cache. */
  loaded: number;
  /** Bytes needed in all. It grows if a size was not known in advance. */
  total: number;
}

export interface DownloadSize {
  /** All that a first visit transfers. */
  bytes: number;
  /** The part of it that this browser has not kept. */
  missing: number;
  /** False if a network comes from a URL outside the site. Its size is unknown, and is in neither figure. */
  isComplete: boolean;
}

/** A stronger network than the engine's own, which it takes up when a task has time for it. */
export interface StrongerNet {
  /** The catalogue name. */
  readonly net: string;
  /**
   * "offered" until it is first needed, and "withheld" if it then has to wait for `allowDownload`. "missing" where the
   * site does not carry it.
   */
  readonly state: "offered" | "withheld" | "downloading" | "loading" | "ready" | "failed" | "missing";
  /** The size of the download, and how much of it has arrived. */
  readonly bytes: number;
  readonly loaded: number;
  /** Why it failed. */
  readonly reason?: string;
}

/** What is really in use, which is not always what was asked for. */
export interface EngineInfo {
  /** The catalogue name, or the name of the file. */
  readonly net: string;
  /** The name that the network's file gives itself. */
  readonly model: string;
  /** As `net`, for the human-style network. */
  readonly humanNet?: string;
  /** Absent if `net` was given, or no network is known to be stronger. */
  readonly stronger?: StrongerNet;
  readonly provider: "webgpu" | "wasm";
  /** The GPU as the browser describes it, or "CPU". */
  readonly device: string;
  readonly precision: string;
  /** Cores that run the network; 1 on WebGPU. */
  readonly threads: number;
  /** The form of the graph: "tuned" or "plain". */
  readonly form: string;
  /** Whether WebGPU replays recorded commands. `onnxGraphCapture: false` turns that off. */
  readonly graphCapture: boolean;
  /** Settings that had no effect, and reasons why something slower is in use. */
  readonly warnings: readonly string[];
}

export interface Engine {
  /**
   * Yields the query's replies and ends after the last. Queries run side by side.
   *
   * A warning is yielded. An error reply throws a `QueryError`. Leaving the loop stops the search, and so does
   * `signal`, whose reason is then thrown (an `AbortError` unless you gave another).
   */
  analyze(query: Query, options?: CallOptions): AsyncGenerator<Reply, void, void>;
  analyze(action: Action, options?: CallOptions): AsyncGenerator<ActionReply, void, void>;
  /** The text of the reply to one GTP command. A "?" reply throws a `GtpError`. Commands take turns on one game. */
  gtp(command: string, options?: CallOptions): Promise<string>;
  /** The lines of the reply as they come. Leaving the loop or `signal` abandons the command. Another ends an analysis. */
  gtpStream(command: string, options?: CallOptions): AsyncGenerator<string, void, void>;
  /** Reviews the main line of a game. Yields the whole findings so far, now and then; the last are final. */
  review(sgf: string, options?: ReviewOptions): AsyncGenerator<Findings, void, void>;
  /** Times searches with several numbers of leaves in flight, as `pyengine benchmark` does. Run nothing beside it. */
  benchmark(options?: BenchmarkOptions): AsyncGenerator<BenchmarkTally | BenchmarkAdvice, void, void>;
  /**
   * Runs Python beside the engine, which it knows as `engine`. It may `await`, and its last expression is the result.
   *
   * An exception throws a `PythonError`. `signal` cancels the code at its next `await`.
   */
  python<Result = unknown>(code: string, options?: PythonOptions): Promise<Result>;
  /** Agrees to the download of stronger networks, and starts it. It also tries again after a failure. */
  allowDownload(): Promise<void>;
  /** Read it afresh: it changes if, for example, the GPU is lost. */
  readonly info: EngineInfo;
  /** Frees the workers. Pending and later calls throw. */
  close(): void;
}

export interface CallOptions {
  signal?: AbortSignal;
}

export interface ReviewOptions extends CallOptions {
  /**
   * The budget, as an average for each position, with the engine's own network. It includes what `resume` has had. With
   * no budget at all, a network that was named gets 50.
   */
  visits?: number;
  /** The same in time. With both, the review ends at the first that it reaches. */
  seconds?: number;
  /** Any earlier findings. What still holds for this game and network is kept, and `warnings` says what was not. */
  resume?: Findings;
  /** For `human`: "20k" to "9d", or a `humanSLProfile`. By default the config's, or each player's in the record. */
  rank?: string;
}

export interface PythonOptions extends CallOptions {
  /** What micropip installs first: the URLs of wheels, and requirements such as "sgfmill==1.1.1". */
  packages?: readonly (string | URL)[];
  /** The package index for requirements and dependencies. Without it, PyPI is asked if a package has no URL. */
  index?: string | URL;
  /** Variables for the code, of the kinds that JSON can hold. */
  globals?: Readonly<Record<string, unknown>>;
  /** Gets each line that the code prints. By default they go to the console. */
  onOutput?: (line: string, stream: "stdout" | "stderr") => void;
}

export interface BenchmarkOptions extends CallOptions {
  /** The values of `numSearchThreads` to try. By default they double until that is no gain. */
  threads?: readonly number[];
  /** For each search. The default suits the device. */
  visits?: number;
  positions?: number;
  boardSize?: number;
}

/** After each position. */
export interface BenchmarkTally {
  /** In KataGo's format. It has the Elo difference once `done` is `total`. */
  line: string;
  threads: number;
  visitsPerSecond: number;
  done: number;
  total: number;
}

/** The last item. */
export interface BenchmarkAdvice {
  recommendation: string[];
  threads: number;
}

export interface NetEntry {
  name: string;
  description: string;
  /** The size of the download. */
  bytes: number;
}

export interface RecordOptions {
  /** Such as "GB18030" or "Shift_JIS". It outranks what the file says, and nothing is guessed. */
  encoding?: string | undefined;
}

export interface RecordFile {
  /** Each game as clean SGF, with what had to be repaired or guessed. */
  games: { sgf: string; warnings: string[] }[];
  /** The name of the file's encoding, if it had to be guessed. */
  guessedEncoding: string | null;
}

export type Player = "B" | "W";

/** A player and a GTP vertex such as "Q16" or "pass". */
export type Move = readonly [Player, string];

export interface MoveRestriction {
  player: Player;
  moves: readonly string[];
  untilDepth: number;
}

/** A share of the playouts that goes to chosen moves, and changes neither the root's values nor the moves' order. */
export interface Focus {
  focusMoves?: readonly string[];
  /** One for each move. They are equal by default. */
  focusWeights?: readonly number[];
  /** From 0 to 1; 0.5 by default. */
  focusProb?: number;
}

export interface Query extends Focus {
  /** Made up if it is left out. */
  id?: string;
  moves: readonly Move[];
  initialStones?: readonly Move[];
  initialPlayer?: Player;
  /** How many stones each player took before `initialStones`. Like `handicap`, it is not a field of KataGo's. */
  initialCaptures?: Partial<Record<Player, number>>;
  /** The game's number of handicap stones, which is otherwise told from the first stones and moves. */
  handicap?: number;
  /** A name such as "japanese", or KataGo's rules object. */
  rules: string | Settings;
  komi?: number;
  whiteHandicapBonus?: "0" | "N" | "N-1";
  boardXSize: number;
  boardYSize: number;
  analyzeTurns?: readonly number[];
  maxVisits?: number;
  rootPolicyTemperature?: number;
  rootFpuReductionMax?: number;
  analysisPVLen?: number;
  includeOwnership?: boolean;
  includeOwnershipStdev?: boolean;
  includeMovesOwnership?: boolean;
  includeMovesOwnershipStdev?: boolean;
  includePolicy?: boolean;
  includePVVisits?: boolean;
  includeNoResultValue?: boolean;
  avoidMoves?: readonly MoveRestriction[];
  allowMoves?: readonly MoveRestriction[];
  overrideSettings?: Settings;
  /** Seconds between partial replies. */
  reportDuringSearchEvery?: number;
  firstReportDuringSearchAfter?: number;
  priority?: number;
  priorities?: readonly number[];
}

export interface Action extends Focus {
  id?: string;
  action: "query_version" | "query_models" | "clear_cache" | "terminate" | "terminate_all" | "set_focus";
  terminateId?: string;
  targetId?: string;
  turnNumbers?: readonly number[];
}

export interface ActionReply extends Action {
  id: string;
  version?: string;
  git_hash?: string;
}

/** Tell them apart with `"moveInfos" in reply` and `"warning" in reply`. */
export type Reply = Analysis | NoResults | Warning;

export interface Analysis {
  id: string;
  turnNumber: number;
  /** False on the last reply for a turn. */
  isDuringSearch: boolean;
  moveInfos: MoveInfo[];
  rootInfo: RootInfo;
  /** From -1 to 1 for each point, row by row from the top left. */
  ownership?: number[];
  ownershipStdev?: number[];
  /** One value for each point, then the pass; -1 for an illegal move. */
  policy?: number[];
  humanPolicy?: number[];
}

/** A turn that was terminated before its first visit. */
export interface NoResults {
  id: string;
  turnNumber: number;
  isDuringSearch: false;
  noResults: true;
}

export interface Warning {
  id: string;
  warning: string;
  field: string;
}

/** Values are from the side that `reportAnalysisWinratesAs` names. */
interface Values {
  visits: number;
  weight: number;
  winrate: number;
  scoreLead: number;
  scoreSelfplay: number;
  scoreStdev: number;
  utility: number;
}

export interface MoveInfo extends Values {
  move: string;
  /** 0 for the best move. */
  order: number;
  prior: number;
  humanPrior?: number;
  pv: string[];
  scoreMean: number;
  lcb: number;
  utilityLcb: number;
  edgeVisits: number;
  edgeWeight: number;
  playSelectionValue: number;
  isSymmetryOf?: string;
  noResultValue?: number;
  pvVisits?: number[];
  pvEdgeVisits?: number[];
  ownership?: number[];
  ownershipStdev?: number[];
}

export interface RootInfo extends Values {
  currentPlayer: Player;
  thisHash: string;
  symHash: string;
  rawWinrate: number;
  rawLead: number;
  rawScoreSelfplay: number;
  rawScoreSelfplayStdev: number;
  rawNoResultProb: number;
  rawVarTimeLeft: number;
  rawStWrError?: number;
  rawStScoreError?: number;
}
