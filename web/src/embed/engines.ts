/** One engine for each network, shared by all the boards of a page. Boards that name none share one that chooses. */

import { batch, signal } from "@preact/signals";
import { CONFIG } from "../common/analyst";
import { createEngine, listNets } from "../engine/client";
import { describe } from "../engine/errors";
import { workerOf } from "../engine/requests/workers";
import { downloadSize } from "../engine/size";
import type { DownloadSize, Engine, Progress, StrongerNet } from "../engine/types";

/** A site that swaps one post for the next should not have to start the engine again. */
const LINGER_MILLISECONDS = 15_000;

/** An engine that all of a page's boards with one network use. */
export class SharedEngine {
  readonly running = signal<Engine | undefined>(undefined);
  /** Set while it starts. It has no progress until the first report. */
  readonly starting = signal<{ progress?: Progress } | undefined>(undefined);
  readonly size = signal<DownloadSize | undefined>(undefined);
  readonly stronger = signal<StrongerNet | undefined>(undefined);
  readonly failure = signal<string | undefined>(undefined);
  /** Somebody has agreed to the download. */
  wasStarted = false;
  #started: Promise<Engine> | undefined;
  #stop = new AbortController();
  #measuring: Promise<void> | undefined;
  #users = 0;
  #closing: ReturnType<typeof setTimeout> | undefined;

  constructor(private readonly net: string | undefined) {}

  /** Finds the size of the download, which takes only the site's list of files. */
  measure(): Promise<void> {
    this.#measuring ??= downloadSize({ net: this.net, compact: !this.net }).then(
      (size) => {
        this.size.value = size;
      },
      (error) => {
        this.#measuring = undefined;
        this.failure.value = describe(error);
      },
    );
    return this.#measuring;
  }

  start(): Promise<Engine> {
    if (this.#hasDied()) this.close();
    this.wasStarted = true;
    this.#started ??= this.#launch(this.#stop.signal);
    return this.#started;
  }

  /** Also gives up a start. */
  close(): void {
    this.#stop.abort();
    this.#stop = new AbortController();
    this.running.peek()?.close();
    this.#started = this.#measuring = undefined;
    batch(() => {
      this.running.value = this.starting.value = this.failure.value = this.size.value = this.stronger.value = undefined;
    });
  }

  /** If this error came of the engine's death, every board shows it, and the result is true. */
  diedOf(error: unknown): boolean {
    if (!this.#hasDied()) return !this.running.peek();
    batch(() => {
      this.close();
      this.failure.value = describe(error);
    });
    return true;
  }

  /** The engine is closed some time after the last board has called the function that this returns. */
  retain(): () => void {
    this.#users++;
    clearTimeout(this.#closing);
    return () => {
      if (--this.#users === 0) this.#closing = setTimeout(() => this.close(), LINGER_MILLISECONDS);
    };
  }

  #hasDied(): boolean {
    const engine = this.running.peek();
    return !!engine && !!workerOf(engine).ended;
  }

  async #launch(stop: AbortSignal): Promise<Engine> {
    const onProgress = (progress?: Progress) => {
      if (!stop.aborted) this.starting.value = { progress };
    };
    batch(() => {
      this.failure.value = undefined;
      onProgress();
    });
    try {
      // The reader has agreed to one download, of a stated size. A stronger network is asked for apart.
      const engine = await createEngine({
        net: this.net,
        compact: !this.net,
        config: CONFIG,
        autoDownload: false,
        onProgress,
        onInfo: ({ stronger }) => {
          this.stronger.value = stronger;
        },
        signal: stop,
      });
      if (stop.aborted) engine.close();
      stop.throwIfAborted();
      batch(() => {
        this.running.value = engine;
        this.starting.value = undefined;
      });
      return engine;
    } catch (error) {
      if (!stop.aborted) {
        batch(() => {
          this.close();
          this.failure.value = describe(error);
        });
      }
      throw error;
    }
  }
}

const engines = new Map<string | undefined, SharedEngine>();
/** The site's network, if it has just one. Naming it is then the same as naming none. */
const onlyNet = signal<string | undefined>(undefined);
let learning: Promise<void> | undefined;

/** Await this before starting an engine, or a board that names the site's only network would start a second one. */
export function learnOnlyNet(): Promise<void> {
  learning ??= listNets().then(
    ([first, second]) => {
      onlyNet.value = second ? undefined : first?.name;
    },
    () => {
      learning = undefined; // the engine will meet the same failure, and report it
    },
  );
  return learning;
}

/** The shared engine of a network. */
export function engineFor(network: string | undefined): SharedEngine {
  const net = network === onlyNet.value ? undefined : network;
  const engine = engines.get(net) ?? new SharedEngine(net);
  engines.set(net, engine);
  return engine;
}
