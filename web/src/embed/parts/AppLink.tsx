import { useSignal } from "@preact/signals";
import { useEffect } from "preact/hooks";
import { Icon } from "../../common/Icon";
import { SITE_ROOT } from "../../engine/workers";
import type { Study } from "../study";

export async function appLink(study: Study): Promise<string> {
  return (study.host.settings.peek().app ?? SITE_ROOT) + (await study.toFragment());
}

/** A real link, so that it can be copied, and no pop-up blocker minds it. */
export function AppLink({ study }: { study: Study }) {
  const href = useSignal<string | undefined>(undefined);
  const [{ app }, words] = [study.host.settings.value, study.host.words.value];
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
