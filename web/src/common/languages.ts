/** The languages that the page speaks, and which of them the browser prefers. */

/** Each under its own name. */
export const LANGUAGES = { en: "English", zh: "中文", ja: "日本語", ko: "한국어" } as const;

export type Language = keyof typeof LANGUAGES;

/** The first of these language tags that we speak. By default they are the browser's. */
export function browserLanguage(tags: readonly string[] = navigator.languages): Language {
  const codes = tags.map((tag) => tag.toLowerCase().split("-")[0] ?? "");
  return codes.find((code): code is Language => Object.hasOwn(LANGUAGES, code)) ?? "en";
}
