/**
 * The language in use, and how a topic's words follow it.
 *
 * A topic keeps its words in `text/en.ts`, and in `zh.ts`, `ja.ts` and `ko.ts`, which end in `satisfies typeof en`.
 * Its `text/index.ts` exports `localised(en, {zh: () => import("./zh"), ...})`.
 */

import { effect, signal } from "@preact/signals";
import type { Language } from "../../common/languages";
import { state } from "../state/state";

type Translations<Words> = Record<Exclude<Language, "en">, () => Promise<{ default: Words }>>;

const [language, setLanguage] = state<Language>("en");

/** Set if a translation could not be fetched, so that some words are in English. */
const [translationFailed, setTranslationFailed] = state(false);

export { language, translationFailed };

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
    if (!fetched) setTranslationFailed(true);
  }

  effect(() => {
    const fetching = fetchWords(language.value).finally(() => arriving.delete(fetching));
    arriving.add(fetching);
  });
  return new Proxy(en, { get: (_, key) => words.value[key as keyof Words] });
}

/** Sets the page's language. */
export function speak(chosen: Language): void {
  setLanguage(chosen);
}
