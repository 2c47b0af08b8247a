/** The link that opens a board's game in the app. */

import { useSignal } from "@preact/signals";
import { useEffect } from "preact/hooks";
import { Icon } from "../../common/Icon";
import { APP_URL } from "../../engine/site";
import type { Study } from "../study";

/** The address that opens the game in the app. */
export async function appLink(study: Study): Promise<string> {
  const app = study.host.settings.peek().app ?? APP_URL;
  if (app === null) throw new Error('The npm package has no app. Give the address of one in the attribute "app".');
  return app + (await study.toFragment());
}

/** A real link, so that it can be copied, and no pop-up blocker minds it. */
export function AppLink({ study }: { study: Study }) {
  const href = useSignal<string | undefined>(undefined);
  const [{ app = APP_URL }, words] = [study.host.settings.value, study.host.words.value];
  useEffect(() => {
    if (app === null) return undefined;
    let isCurrent = true;
    appLink(study).then((link) => {
      if (isCurrent) href.value = link;
    });
    return () => {
      isCurrent = false;
    };
  }, [study, study.node.value, app]);
  if (app === null) return null;
  return (
    <a
      class="button quiet app-link"
      href={href.value}
      target="_blank"
      rel="noopener"
      aria-label={words.openInApp}
      title={words.openInApp}
    >
      <span>{words.openInApp}</span>
      <Icon name="outward" />
    </a>
  );
}
