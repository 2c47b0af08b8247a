/** A reader's tries at one problem, and the verdicts on them. The record speaks first, and then the engine. */

import { computed, signal } from "@preact/signals";
import { ask } from "../../engine/play";
import type { Terms } from "../../engine/terms";
import type { Engine, Move, Player, Query } from "../../engine/types";
import { fromGtp, type Place, toGtp } from "../../record/points";
import { opponent, playAt } from "../../record/position";
import { stonesOf } from "../../record/query";
import { type GameNode, pathTo } from "../../record/tree";
import { aroundStones } from "../crop";
import type { Study } from "../study";
import type { ProblemVerdict } from "../types";
import { commentOn, type Line, lineAfter, linesFrom, type Step } from "./solution";

export type Ruling = Omit<ProblemVerdict, "move">;

export class Attempt {
  readonly solver: Player;
  readonly region = computed(() => this.study.crop.value ?? this.#around);
  /** The moves on the board, of both players. */
  readonly steps = computed(() => this.#stepsTo(this.study.node.value));
  /** The record's line that they are on. */
  readonly line = computed(() => this.#lineOf(this.steps.value));
  readonly lastTry = computed(() => this.steps.value.findLast((_, index) => index % 2 === 0));
  readonly isReadersTurn = computed(() => this.study.position.value.toPlay === this.solver);
  /** On the reader's last move, once it is answered. */
  readonly ruling = computed(() => this.#rulingOn(this.lastTry.value));
  readonly #lines: readonly Line[];
  readonly #around;
  readonly #rulings = signal<ReadonlyMap<GameNode, Ruling>>(new Map());

  constructor(
    readonly study: Study,
    readonly start: GameNode,
  ) {
    this.solver = study.game.positionAt(start).toPlay;
    this.#lines = linesFrom(study.game, start, (node) => !study.isTried(node));
    this.#around = aroundStones(study.game);
  }

  get hasSolution(): boolean {
    return !!this.#lines[0]?.isRight;
  }

  /** Those on the last try and its answer, or else the problem's own. */
  comment(): string {
    const [tried, path] = [this.lastTry.value, pathTo(this.study.node.value)];
    const nodes = tried ? path.slice(path.indexOf(tried.node)) : [];
    return nodes.map(commentOn).filter(Boolean).join("\n") || commentOn(this.start);
  }

  /** The record's answer to the last try, if it has one. Without an engine, what it lacks has to count as wrong. */
  recorded(): Ruling | undefined {
    const [line, played] = [this.line.value, this.steps.value.length];
    if (!line && this.study.host.engine.value) return undefined;
    if (!line && !this.hasSolution) return { verdict: "unsure", ko: false, reply: null, source: "record" };
    const verdict = !line?.isRight ? "failed" : line.steps[played + 1] ? "on-track" : "solved";
    const reply = line?.steps[played]?.place ?? null;
    return { verdict, ko: false, reply: reply === null ? null : toGtp(reply, this.study.game.size), source: "record" };
  }

  async judged(engine: Engine, terms: Terms, stop: AbortSignal): Promise<Ruling> {
    const { verdict, ko, reply } = await ask(engine, "verdict", this.#query(terms), this.#problem(), stop);
    return { verdict, ko, reply: reply === "pass" ? null : reply, source: "engine" };
  }

  async suggested(engine: Engine, terms: Terms, stop: AbortSignal): Promise<Place> {
    return fromGtp(await ask(engine, "hint", this.#query(terms), this.#problem(), stop), this.study.game.size);
  }

  /** Notes the ruling on the last try, and plays its reply. */
  settle(ruling: Ruling): void {
    const [tried, { game, host }] = [this.lastTry.peek(), this.study];
    if (!tried) return;
    this.#rulings.value = new Map(this.#rulings.peek()).set(tried.node, ruling);
    if (ruling.reply) this.play(fromGtp(ruling.reply, game.size));
    host.emit("go-verdict", { ...ruling, move: toGtp(tried.place, game.size) });
  }

  /** A record may repeat a move in several branches, so the node to go to need not be a child of this one. */
  play(place: Place): void {
    const steps = this.steps.peek();
    const next = this.#lineOf([...steps, { place }])?.steps[steps.length];
    if (next) this.study.goTo(next.node);
    else this.study.play(place);
  }

  /** Takes back the last try, or with `toFirstMistake` all from the first that went wrong. */
  takeBack(toFirstMistake = false): void {
    const steps = this.steps.peek();
    const isMistake = (step: Step) => ["failed", "only-ko"].includes(this.#rulingOn(step)?.verdict ?? "");
    const index = steps.findIndex(toFirstMistake ? isMistake : (step) => step === this.lastTry.peek());
    if (index < 0) return;
    this.#forget(steps.slice(index));
    this.study.goTo(steps[index - 1]?.node ?? this.start);
  }

  restart(): void {
    this.#rulings.value = new Map();
    this.study.returnTo(this.start);
  }

  #forget(steps: readonly Step[]): void {
    this.#rulings.value = new Map([...this.#rulings.peek()].filter(([at]) => steps.every(({ node }) => node !== at)));
  }

  #rulingOn(step: Step | undefined): Ruling | undefined {
    return step && this.#rulings.value.get(step.node);
  }

  #stepsTo(end: GameNode): Step[] {
    return pathTo(end)
      .slice(pathTo(this.start).length)
      .flatMap((node) => {
        const play = playAt(node, this.study.game.size);
        return play ? [{ place: play.place, node }] : [];
      });
  }

  #lineOf(steps: readonly { place: Place }[]): Line | undefined {
    return lineAfter(
      this.#lines,
      steps.map(({ place }) => place),
    );
  }

  #query({ rules, komi }: Terms): Query {
    const { game } = this.study;
    const { width: boardXSize, height: boardYSize } = game.size;
    const moves = this.steps
      .peek()
      .map(({ place }, index): Move => [index % 2 ? opponent(this.solver) : this.solver, toGtp(place, game.size)]);
    const initialStones = stonesOf(game.positionAt(this.start));
    return { initialStones, initialPlayer: this.solver, moves, rules, komi, boardXSize, boardYSize };
  }

  #problem() {
    const steps = (this.hasSolution && this.#lines[0]?.steps) || [];
    return { region: this.region.peek(), solution: steps.map(({ place }) => toGtp(place, this.study.game.size)) };
  }
}
