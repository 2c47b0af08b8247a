/** What an element learns from the page around it. Each watcher returns what stops it. */

import type { Signal } from "@preact/signals";
import { browserLanguage, type Language } from "../common/languages";

/** The language of the page at an element. */
export function languageAround(element: Element): Language {
  const tag = (element.closest("[lang]") ?? document.documentElement).getAttribute("lang");
  return browserLanguage(tag ? [tag] : []);
}

/** The text inside, with the line breaks that a blog's editor has turned into tags. Some keep the newline as well. */
export function textIn(node: Node): string {
  const inner = [...node.childNodes].map((child) => (child instanceof Text ? child.data : textIn(child))).join("");
  const endsLine = /^(BR|P|DIV)$/.test(node.nodeName) && !node.nextSibling?.nodeValue?.startsWith("\n");
  return endsLine ? `${inner}\n` : inner;
}

/** Reports changes to the text in an element. Returns what stops it. */
export function watchText(element: Element, onChange: () => void): () => void {
  const observer = new MutationObserver(onChange);
  observer.observe(element, { childList: true, characterData: true, subtree: true });
  return () => observer.disconnect();
}

/** Reports whether an element is in view. Returns what stops it. */
export function watchSight(element: Element, inSight: Signal<boolean>): () => void {
  let isOnScreen = false;
  const update = () => {
    inSight.value = isOnScreen && !document.hidden;
  };
  const observer = new IntersectionObserver((entries) => {
    isOnScreen = entries.at(-1)?.isIntersecting ?? false;
    update();
  });
  observer.observe(element);
  document.addEventListener("visibilitychange", update);
  return () => {
    observer.disconnect();
    document.removeEventListener("visibilitychange", update);
    inSight.value = false;
  };
}
