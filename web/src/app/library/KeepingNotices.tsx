/** What the user must know about the storage, other tabs and updates. */

import type { Signal } from "@preact/signals";
import { Notice } from "../controls/Notice";
import { applyUpdate, update } from "../offline/updates";
import { missingNets, netTrouble } from "../state/engine";
import { tabNews } from "../state/keeping";
import { storageTrouble, unsavedGames } from "../state/library";
import { onDemand } from "../state/notices";
import { words } from "./text";

function clear<T>(state: Signal<T>, empty: NoInfer<T>) {
  return () => {
    state.value = empty;
  };
}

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

export function KeepingNotices() {
  return (
    <>
      <StorageNotice />
      {tabNews.value && (
        <Notice kind={tabNews.value.kind === "forked" ? "warning" : "info"} onDismiss={clear(tabNews, undefined)}>
          {words.tabs[tabNews.value.kind]}
        </Notice>
      )}
      <NetworkNotices />
      {update.value && (
        <Notice kind="info" onDismiss={clear(update, undefined)}>
          {words.update[update.value]}
          <button type="button" class="link" onClick={applyUpdate}>
            {words.update.apply}
          </button>
        </Notice>
      )}
    </>
  );
}

export function NetworkNotices() {
  return (
    <>
      {missingNets.value.length > 0 && (
        <Notice kind="warning" onDismiss={clear(missingNets, [])}>
          {words.missingNet(missingNets.value.join(", "))}
        </Notice>
      )}
      {netTrouble.value && (
        <Notice kind="warning" onDismiss={clear(netTrouble, undefined)}>
          {words.trouble[netTrouble.value]} {words.netNotKept}
        </Notice>
      )}
    </>
  );
}
