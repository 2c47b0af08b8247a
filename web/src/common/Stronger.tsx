/** What a view says of the engine's stronger network. */

import type { StrongerNet } from "../engine/types";
import { megabytes } from "./format";
import type words from "./text/en";

interface Props {
  status: StrongerNet | undefined;
  words: Pick<typeof words, "stronger" | "retry">;
  onAllow: () => void;
}

/** Whether there is anything to say. */
export function isNews(status: StrongerNet | undefined): status is StrongerNet {
  return !!status && ["withheld", "downloading", "loading", "failed"].includes(status.state);
}

/** The offer of the download, its progress, or why the network is not in use. */
export function Stronger({ status, words: { stronger, retry }, onAllow }: Props) {
  if (!isNews(status)) return null;
  const { state, loaded, bytes, reason = "" } = status;
  const isOnItsWay = state === "downloading" || state === "loading";
  const message = {
    withheld: stronger.why,
    downloading: stronger.downloading(megabytes(loaded), megabytes(bytes)),
    failed: stronger.failed(reason),
  }[state as string];
  return (
    <p class="stronger muted small" data-state={state}>
      <span>{message ?? stronger.loading}</span>{" "}
      {state === "downloading" && <progress aria-label={message} value={loaded} max={bytes} />}
      {!isOnItsWay && (
        <button type="button" class="link" onClick={onAllow}>
          {state === "failed" ? retry : stronger.offer(megabytes(bytes))}
        </button>
      )}
    </p>
  );
}
