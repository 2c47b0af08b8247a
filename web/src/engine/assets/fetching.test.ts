import { afterEach, expect, test, vi } from "vitest";
import { fetchWhole } from "./fetching";

const text = (response: Response) => response.text();

/** A page on https, whose requests get these answers in turn and then fail as a browser's do. */
function pageWith(...statuses: number[]) {
  vi.stubGlobal("self", Object.assign(new EventTarget(), { origin: "https://blog.example" }));
  vi.stubGlobal("location", new URL("https://blog.example/post"));
  vi.stubGlobal("fetch", async () => {
    const status = statuses.shift();
    if (!status) throw new TypeError("Failed to fetch");
    return new Response("contents", { status });
  });
}

afterEach(() => vi.unstubAllGlobals());

test("a server's passing fault is tried again, and a refusal is not", async () => {
  pageWith(503, 200, 403, 200);
  expect(await fetchWhole("https://go.example/a", {}, text)).toBe("contents");
  await expect(fetchWhole("https://go.example/a", {}, text)).rejects.toThrow(/403.*anyone may read/);
});

test("mixed content is named, but loopback is none", async () => {
  pageWith();
  await Promise.all([
    expect(fetchWhole("http://go.example/a", {}, text)).rejects.toThrow(/mixed content.*https address/),
    expect(fetchWhole("http://localhost:8000/a", {}, text)).rejects.toThrow(/Check the connection and the address/),
  ]);
});
