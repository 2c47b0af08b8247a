/**
 * The language in use, and how a topic's words follow it.
 *
 * A topic keeps its words in `text/en.ts`, and in `zh.ts`, `ja.ts` and `ko.ts`, which end in `satisfies typeof en`.
 * Its `text/index.ts` exports `localised(en, {zh: () => import("./zh"), ...})`.
 */

import { effect, signal } from "@preact/signals";

/** Each under its own name. */
export const LANGUAGES = { en: "English", zh: "中文", ja: "日本語", ko: "한국어" } as const;

export type Language = keyof typeof LANGUAGES;
type Translations<Words> = Record<Exclude<Language, "en">, () => Promise<{ default: Words }>>;

/** The first of the browser's languages that the page speaks. */
export function browserLanguage(tags: readonly string[] = navigator.languages): Language {
  const codes = tags.map((tag) => tag.toLowerCase().split("-")[0] ?? "");
  return codes.find((code): code is Language => Object.hasOwn(LANGUAGES, code)) ?? "en";
}

export const language = signal<Language>("en");

/** Set if a translation could not be fetched, so that some words are in English. */
export const translationFailed = signal(false);

const arriving = new Set<Promise<unknown>>();

/** Settles once every topic that is loaded has its words, which spares the user a flash of English. */
export function wordsArrived(): Promise<unknown> {
  return Promise.all(arriving);
}

/** The words in the language in use. Read them where they are shown: a view that does so follows a change. */
export function localised<Words extends object>(en: Words, translations: Translations<NoInfer<Words>>): Words {
  const words = signal(en);

  async function fetchWords(wanted: Language): Promise<void> {
    const fetched = wanted === "en" ? { default: en } : await translations[wanted]().catch(() => undefined);
    if (wanted !== language.peek()) return;
    words.value = fetched?.default ?? en;
    if (!fetched) translationFailed.value = true;
  }

  effect(() => {
    const fetching = fetchWords(language.value).finally(() => arriving.delete(fetching));
    arriving.add(fetching);
  });
  return new Proxy(en, { get: (_, key) => words.value[key as keyof Words] });
}
