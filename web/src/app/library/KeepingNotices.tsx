/** What the user must know about the storage, other tabs and updates. */

import type { ComponentChildren } from "preact";
import { Notice } from "../controls/Notice";
import { applyUpdate, update } from "../offline/updates";
import { dismissNetTrouble, missingNets, netTrouble, standIn, startEngine } from "../state/engine";
import { dismissTabNews, tabNews } from "../state/keeping";
import { storageTrouble, unsavedGames } from "../state/library";
import { dismiss, dismissed, onDemand } from "../state/notices";
import { forgetOriginal, original, showOriginal } from "../state/study";
import { words } from "./text";

/** The warning that games are held only in this tab. */
export function StorageNotice() {
  const trouble = storageTrouble.value;
  if (!trouble || !(unsavedGames.value || trouble === "newer")) return null;
  return (
    <Notice kind="warning">
      {words.trouble[trouble]} {words.heldInTab}
      <button type="button" class="link" onClick={async () => (await onDemand(import("./transfer")))?.exportLibrary()}>
        {words.exportNow}
      </button>
    </Notice>
  );
}

/** The notices about other tabs, the user's own copy of a game, and updates. */
export function KeepingNotices() {
  return (
    <>
      <StorageNotice />
      {tabNews.value && (
        <Notice kind={tabNews.value.kind === "forked" ? "warning" : "info"} onDismiss={dismissTabNews}>
          {words.tabs[tabNews.value.kind]}
        </Notice>
      )}
      {original.value && (
        <Notice kind="info" onDismiss={forgetOriginal}>
          {words.yourCopy}
          <button type="button" class="link" onClick={showOriginal}>
            {words.openOriginal}
          </button>
        </Notice>
      )}
      <NetworkNotices />
      {update.value && (
        <Recurring kind="info" message={words.update[update.value]}>
          <button type="button" class="link" onClick={applyUpdate}>
            {words.update.apply}
          </button>
        </Recurring>
      )}
    </>
  );
}

/** A notice whose cause is found again at each start. Once it is dismissed, it stays away from this tab. */
function Recurring(props: {
  kind: "info" | "warning";
  message: string;
  onRetry?: () => void;
  children?: ComponentChildren;
}) {
  const { kind, message, onRetry, children } = props;
  if (dismissed.value.includes(message)) return null;
  return (
    <Notice kind={kind} onRetry={onRetry} onDismiss={() => dismiss(message)}>
      {message}
      {children}
    </Notice>
  );
}

/** The notices about networks that are missing or could not be stored. */
export function NetworkNotices() {
  return (
    <>
      {missingNets.value.length > 0 && (
        <Recurring kind="warning" message={words.missingNet(missingNets.value.join(", "))} />
      )}
      {standIn.value && (
        <Recurring
          kind="warning"
          message={words.standIn(standIn.value.wanted, standIn.value.used)}
          onRetry={() => startEngine()}
        />
      )}
      {netTrouble.value && (
        <Notice kind="warning" onDismiss={dismissNetTrouble}>
          {words.trouble[netTrouble.value]} {words.netNotKept}
        </Notice>
      )}
    </>
  );
}
