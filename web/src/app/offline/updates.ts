/** Makes the page work offline, and offers a new build once the service worker has all of it. */

import { signal } from "@preact/signals";
import { fetchAhead } from "../../engine/kept";

/** "blocked" is for an update that waits for other tabs to be closed. */
export const update = signal<"ready" | "blocked" | undefined>(undefined);
/** Whether the page and its engine would start without a connection. */
export const worksOffline = signal(false);
/** The browser's offer to install the page, where it makes one. */
export const installOffer = signal<{ prompt(): Promise<unknown> } | undefined>(undefined);

let registration: ServiceWorkerRegistration | undefined;

addEventListener("beforeinstallprompt", (event) => {
  installOffer.value = event as Event & { prompt(): Promise<unknown> };
});

/** On plain http, in some private windows and with storage forbidden there is none, and the page is an ordinary one. */
export async function prepareForOffline(engineRuns: boolean): Promise<void> {
  try {
    registration ??= await register();
    const isEngineKept = engineRuns && (await fetchAhead([]));
    await navigator.serviceWorker.ready;
    worksOffline.value = isEngineKept;
  } catch {
    worksOffline.value = false;
  }
}

async function register(): Promise<ServiceWorkerRegistration> {
  const workers = navigator.serviceWorker;
  const registered = await workers.register("./sw.js", { updateViaCache: "none" });
  function look() {
    update.value = registered.waiting && workers.controller ? "ready" : undefined;
    registered.installing?.addEventListener("statechange", look);
  }
  look();
  registered.addEventListener("updatefound", look);
  workers.onmessage = () => {
    update.value = "blocked";
  };
  return registered;
}

export function applyUpdate(): void {
  navigator.serviceWorker.oncontrollerchange = () => location.reload();
  registration?.waiting?.postMessage("take-over");
}
