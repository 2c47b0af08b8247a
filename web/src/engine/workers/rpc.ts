/** Typed calls to a worker. A call may report events before its result, can be cancelled, and always settles. */

import { describe, type ErrorKind, kindOf, WorkerError } from "../errors";
import { explainFalseStart, spawn } from "./spawning";
import { LifeWatch, showLife, type Vital } from "./vitals";

/** The types of one kind of call to a worker. */
export interface Request<Params, Result, Event = never> {
  params: Params;
  result: Result;
  event: Event;
}

type Requests<R> = Record<keyof R, Request<unknown, unknown, unknown>>;

type ToWorker = { id: number; name: string; params: unknown } | { cancel: number };

type FromWorker =
  | { id: number; event: unknown }
  | { id: number; result: unknown }
  | { id: number; error: { kind: ErrorKind; message: string } }
  | Vital
  | { crash: string }
  | { end: string };

interface PendingCall {
  onEvent(event: unknown): void;
  resolve(result: unknown): void;
  reject(reason: unknown): void;
}

interface CallSettings<Event> {
  onEvent?: (event: Event) => void;
  signal?: AbortSignal | undefined;
  transfer?: Transferable[];
}

/** The caller's end. Once it is closed, or its worker dies, every pending and later call rejects with the reason. */
export class Remote<R extends Requests<R>> {
  readonly #worker: Worker;
  readonly #endWorker: () => void;
  readonly #life: LifeWatch;
  readonly #label: string;
  readonly #calls = new Map<number, PendingCall>();
  #nextId = 0;
  #ended: Error | undefined;

  constructor(url: string, label: string) {
    ({ worker: this.#worker, end: this.#endWorker } = spawn(url, label));
    this.#label = label;
    this.#life = new LifeWatch((cause) => this.#crash(cause));
    this.#worker.onmessage = ({ data }) => this.#receive(data);
    this.#worker.onmessageerror = () => this.#crash("a message could not be read");
    this.#worker.onerror = async (event) => {
      event.preventDefault();
      if (this.#life.hasHeard) this.#crash(describe(event));
      else this.close(await explainFalseStart(url, label, event.message));
    };
  }

  /** Why, once it has. */
  get ended(): Error | undefined {
    return this.#ended;
  }

  get pendingCalls(): number {
    return this.#calls.size;
  }

  call<Name extends keyof R & string>(
    name: Name,
    params: R[Name]["params"],
    { onEvent = () => {}, signal, transfer = [] }: CallSettings<R[Name]["event"]> = {},
  ): Promise<R[Name]["result"]> {
    const id = this.#nextId++;
    const cancel = () => {
      this.#worker.postMessage({ cancel: id } satisfies ToWorker);
      this.#take(id)?.reject(signal?.reason);
    };
    return new Promise((resolve, reject) => {
      if (this.#ended) throw this.#ended;
      signal?.throwIfAborted();
      this.#worker.postMessage({ id, name, params } satisfies ToWorker, transfer);
      this.#calls.set(id, { onEvent, resolve, reject });
      signal?.addEventListener("abort", cancel);
    }).finally(() => signal?.removeEventListener("abort", cancel));
  }

  close(reason: Error): void {
    this.#ended ??= reason;
    this.#endWorker();
    this.#life.stop();
    for (const call of this.#calls.values()) call.reject(reason);
    this.#calls.clear();
  }

  #receive(message: FromWorker): void {
    this.#life.hear(message);
    if ("crash" in message) this.#crash(message.crash);
    else if ("end" in message) this.close(new Error(message.end));
    else if ("event" in message) this.#calls.get(message.id)?.onEvent(message.event);
    else if ("error" in message)
      this.#take(message.id)?.reject(new WorkerError(message.error.kind, message.error.message));
    else if ("result" in message) this.#take(message.id)?.resolve(message.result);
  }

  #take(id: number): PendingCall | undefined {
    const call = this.#calls.get(id);
    this.#calls.delete(id);
    return call;
  }

  #crash(cause: string): void {
    this.close(new Error(`The ${this.#label} crashed: ${cause}`));
  }
}

/** A call under way, as its handler sees it. */
export interface Call<Event> {
  emit(event: Event): void;
  /** Aborts when the caller cancels. */
  signal: AbortSignal;
}

export type Handlers<R extends Requests<R>> = {
  [Name in keyof R]: (params: R[Name]["params"], call: Call<R[Name]["event"]>) => Promise<R[Name]["result"]>;
};

/** The worker's end. Call it before the module's first `await`, or early requests are lost. */
export function serve<R extends Requests<R>>(handlers: Handlers<R>): void {
  const running = new Map<number, AbortController>();
  self.onmessage = async ({ data }: MessageEvent<ToWorker>) => {
    if ("cancel" in data) return running.get(data.cancel)?.abort();
    const { id, name, params } = data;
    const controller = new AbortController();
    running.set(id, controller);
    try {
      const emit = (event: unknown) => post({ id, event });
      const result = await handlers[name as keyof R](params, { emit, signal: controller.signal });
      post({ id, result }, result instanceof Float32Array ? [result.buffer] : []);
    } catch (error) {
      post({ id, error: { kind: kindOf(error), message: describe(error) } });
    } finally {
      running.delete(id);
    }
  };
  self.addEventListener("unhandledrejection", (event) => reportCrash(event.reason));
  showLife(post);
}

/** Tell the caller that this worker is beyond repair. */
export function reportCrash(cause: unknown): void {
  post({ crash: describe(cause) });
}

/** Ask the caller to end this worker, which is sound but of no more use. Its calls fail with these words. */
export function giveUp(reason: string): void {
  post({ end: reason });
}

function post(message: FromWorker, transfer: Transferable[] = []): void {
  self.postMessage(message, { transfer });
}
