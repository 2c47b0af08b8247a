import { expect, test } from "vitest";
import { browserLanguage } from "../../common/languages";
import { localised, speak, translationFailed, wordsArrived } from "./language";

const modules = import.meta.glob<{ default: object }>("../../**/text/{en,zh,ja,ko}.ts", { eager: true });
const sources = import.meta.glob<string>("../../**/text/{zh,ja,ko}.ts", {
  eager: true,
  query: "?raw",
  import: "default",
});

/** Each entry's path, with how many values it takes. TypeScript would let a translation ignore some. */
function outline(words: unknown, path = ""): string[] {
  if (typeof words !== "object" || !words) return [`${path}(${typeof words === "function" ? words.length : ""})`];
  return Object.entries(words)
    .flatMap(([key, value]) => outline(value, `${path}.${key}`))
    .sort();
}

test("every topic has three translations", () => {
  const topics = Object.keys(modules).filter((path) => path.endsWith("en.ts")).length;
  expect(topics).toBeGreaterThan(5);
  expect(Object.keys(sources)).toHaveLength(3 * topics);
});

test.each(Object.entries(sources))("%s matches the English, and says that a machine made it", (path, source) => {
  expect(outline(modules[path].default)).toEqual(outline(modules[path.replace(/\w+\.ts$/, "en.ts")].default));
  expect(source).toContain("Machine-made");
});

test("the first of the browser's languages that the page speaks is taken", () => {
  expect(browserLanguage(["de-DE", "zh-Hant-TW", "en"])).toBe("zh");
  expect(browserLanguage(["fr", "constructor"])).toBe("en");
});

test("words follow the latest choice, and fall back to English if they cannot be fetched", async () => {
  const words = localised(
    { pass: "Pass" },
    {
      zh: () => new Promise((resolve) => setTimeout(resolve, 5, { default: { pass: "停一手" } })),
      ja: async () => ({ default: { pass: "パス" } }),
      ko: () => Promise.reject(new Error("offline")),
    },
  );
  speak("zh");
  speak("ja");
  await wordsArrived();
  expect([words.pass, translationFailed.value]).toEqual(["パス", false]);
  speak("ko");
  await wordsArrived();
  expect([words.pass, translationFailed.value]).toEqual(["Pass", true]);
});
