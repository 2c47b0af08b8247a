/** Starts a worker on any page that allows it. Where one does not, the error says what to change. */

import { fetchWhole, PAGE_INSTEAD } from "../assets/fetching";
import { describe } from "../errors";

const POLICY_NAME = "pyengine";
const DIAGNOSIS_MS = 15_000;

interface TrustedTypes {
  createPolicy(name: string, rules: UrlPolicy): UrlPolicy;
}

interface UrlPolicy {
  createScriptURL(url: string): string;
}

let policy: UrlPolicy | undefined;

/** Starts a worker. `end` also frees what it was started from. */
export function spawn(url: string, label: string): { worker: Worker; end(): void } {
  // A worker's script must be of the page's origin, but that script may import a module from anywhere.
  const isSandboxed = self.origin === "null";
  const source = isSandboxed ? classicLoader(url) : `import ${JSON.stringify(url)};`;
  const loader = isOurs(url) ? undefined : URL.createObjectURL(new Blob([source], { type: "text/javascript" }));
  const free = () => loader && URL.revokeObjectURL(loader);
  try {
    const worker = newWorker(loader ?? url, { type: isSandboxed ? "classic" : "module", name: label });
    const end = () => {
      worker.terminate();
      free();
    };
    return { worker, end };
  } catch (error) {
    free();
    throw notStarted(url, label, whyRefused(url, error));
  }
}

/** Finds out why a worker failed before its first message, of which a browser mostly says nothing. */
export async function explainFalseStart(url: string, label: string, message: string | undefined): Promise<Error> {
  const signal = AbortSignal.timeout(DIAGNOSIS_MS);
  const fault = await fetchWhole(url, { signal }, async ({ headers }) => faultIn(headers, url)).catch(describe);
  return notStarted(url, label, fault ?? (message || forbidden(url)));
}

function newWorker(url: string, options: WorkerOptions): Worker {
  try {
    return new Worker(url, options);
  } catch (error) {
    const { trustedTypes } = self as { trustedTypes?: TrustedTypes };
    if (!(isTypeError(error) && trustedTypes)) throw error;
    // Only now, so that a page that does not require Trusted Types gets no report of a violation.
    policy ??= trustedTypes.createPolicy(POLICY_NAME, { createScriptURL: (ours) => ours });
    return new Worker(policy.createScriptURL(url), options);
  }
}

/** In a sandboxed frame, Chromium starts no module from a blob. Requests wait here until the module has loaded. */
function classicLoader(url: string): string {
  return `importScripts = undefined; // or Pyodide would refuse to run
    const early = [];
    onmessage = ({ data }) => early.push(data);
    import(${JSON.stringify(url)}).then(
      () => early.splice(0).forEach((data) => dispatchEvent(new MessageEvent("message", { data }))),
      reportError,
    );`;
}

function whyRefused(url: string, error: unknown): string {
  if (!("Worker" in self)) return "this browser cannot start one here. Use a current Chrome, Firefox or Safari";
  if (!isTypeError(error)) return forbidden(url);
  return `the page requires Trusted Types. Add "${POLICY_NAME} 'allow-duplicates'" to its trusted-types directive`;
}

/** By name: for a refused policy, Firefox throws a TypeError that is no instance of the page's. */
function isTypeError(thrown: unknown): boolean {
  return (thrown as Error | undefined)?.name === "TypeError";
}

function faultIn(headers: Headers, url: string): string | undefined {
  const type = headers.get("Content-Type") ?? "nothing";
  if (type.startsWith("text/html")) return PAGE_INSTEAD;
  if (!/(java|ecma)script/i.test(type)) return `its Content-Type is ${type}. Have the server send text/javascript`;
  if (isOurs(url) && self.crossOriginIsolated && !headers.has("Cross-Origin-Embedder-Policy")) {
    return "the page has a Cross-Origin-Embedder-Policy header, and this file has none. Send it with every file";
  }
  return undefined;
}

function forbidden(url: string): string {
  const sources = `${isOurs(url) ? "" : "blob: "}${new URL(url).origin}`;
  return `the file is there, so the page's Content-Security-Policy must forbid it. Add "${sources}" to worker-src`;
}

function isOurs(url: string): boolean {
  return new URL(url).origin === self.origin;
}

function notStarted(url: string, label: string, cause: string): Error {
  return new Error(`The ${label} could not be started from ${url}: ${cause}.`);
}
