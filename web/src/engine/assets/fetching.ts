/** One request, tried again if the connection fails. If it cannot succeed, the error says what to change. */

import { describe } from "../errors";

const PAUSES_MS = [200, 800];
const PROBE_MS = 5000;
const VIOLATION_MS = 50; // the event comes a little after the failure

export const PAGE_INSTEAD =
  "the server sent a web page in its place. Upload the file, and exempt its folder from any login or rewrite rule";

/** Fetches, and gives what `read` makes of the response. An error's message is a clause, with no full stop. */
export async function fetchWhole<T>(url: string, init: RequestInit, read: (whole: Response) => Promise<T>): Promise<T> {
  for (let attempt = 0; ; attempt++) {
    const isLast = attempt === PAUSES_MS.length;
    let response: Response | undefined;
    try {
      response = await fetch(url, init);
      if (response.ok) return await read(response);
    } catch (error) {
      init.signal?.throwIfAborted();
      if (error instanceof RangeError) throw error; // too large, as it will be next time
      if (isLast) throw new Error(response ? cutOff(attempt + 1) : await whyUnreachable(url, error));
    }
    if (response && !response.ok && (isLast || response.status < 500)) throw new Error(refusal(response.status));
    await pause(PAUSES_MS[attempt] as number);
  }
}

/** Many hosts answer 200 with their index.html for any file that they lack. */
export function isWebPage(start: string): boolean {
  return /^\s*<(!doctype html|!--|html|head|body|meta|title)/i.test(start);
}

function cutOff(times: number): string {
  return `it was cut off ${times} times. Check the connection, and try again`;
}

function refusal(status: number): string {
  const answer = `the server answered ${status}`;
  if (status === 404 || status === 410) return `${answer}. The file is missing: check the address, or upload it`;
  if (status === 401 || status === 403) return `${answer}. Check that the file is there, and that anyone may read it`;
  return `${answer}. Try again later`;
}

/** A browser gives one error for all of these causes. */
async function whyUnreachable(url: string, error: unknown): Promise<string> {
  const { protocol, hostname, origin } = new URL(url, location.href);
  if (protocol === "file:") return "a page may not read files from the disk. Serve both over http or https";
  const isLoopback = /^(127\.[\d.]+|\[::1\]|(.+\.)?localhost)$/.test(hostname);
  if (protocol === "http:" && self.origin.startsWith("https:") && !isLoopback) {
    return "a page on https may not load it over http (mixed content). Use an https address";
  }
  const { answers, isForbidden } = await probe(url, origin);
  if (isForbidden) return `the page's Content-Security-Policy forbids it. Add ${origin} to connect-src`;
  const header = '"Access-Control-Allow-Origin: *"';
  if (origin === self.origin) return `${describe(error)}. Check the connection`;
  if (answers) return `its server sends no CORS header. Have it send ${header}, and check that the file is there`;
  return `${describe(error)}. Check the connection and the address, and that its server sends ${header} (CORS)`;
}

/** Asks in a way that needs no CORS header. */
async function probe(url: string, origin: string): Promise<{ answers: boolean; isForbidden: boolean }> {
  let isForbidden = false;
  const note = ({ blockedURI, disposition, effectiveDirective }: SecurityPolicyViolationEvent) => {
    isForbidden ||= disposition !== "report" && effectiveDirective === "connect-src" && blockedURI.startsWith(origin);
  };
  self.addEventListener("securitypolicyviolation", note);
  const signal = AbortSignal.timeout(PROBE_MS);
  const answers = await fetch(url, { method: "HEAD", mode: "no-cors", cache: "no-store", signal }).then(
    Boolean,
    () => false,
  );
  await pause(VIOLATION_MS);
  self.removeEventListener("securitypolicyviolation", note);
  return { answers, isForbidden };
}

function pause(ms: number): Promise<void> {
  return new Promise((resolve) => setTimeout(resolve, ms));
}
