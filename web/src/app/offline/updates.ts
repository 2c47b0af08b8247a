/** Makes the page work offline, and offers a new build once the service worker has all of it. */

import { fetchRuntime, listKeptNets } from "../../engine/kept";
import { engine, loading } from "../state/engine";
import { state } from "../state/state";

const SCRIPT = "./sw.js";
const FIRST_ANALYSIS_MS = 1000;

/** "blocked" is for an update that waits for other tabs to be closed. */
const [update, setUpdate] = state<"ready" | "blocked" | undefined>(undefined);
/** Whether the page and its engine would start without a connection. */
const [worksOffline, setWorksOffline] = state(false);
/** The browser's offer to install the page, where it makes one. */
const [installOffer, setInstallOffer] = state<{ prompt(): Promise<unknown> } | undefined>(undefined);

export { installOffer, update, worksOffline };

let registration: Promise<ServiceWorkerRegistration> | undefined;

addEventListener("beforeinstallprompt", (event) => {
  setInstallOffer(event as Event & { prompt(): Promise<unknown> });
});

/**
 * Registers the service worker. On plain http, in some private windows and with storage forbidden there is no service
 * worker, and nothing happens.
 */
export function prepareForOffline(): void {
  loading.subscribe(async (isStarting) => {
    try {
      // On a first visit, nothing may take bandwidth or a core from the first analysis.
      const isFirstVisit = !navigator.serviceWorker.controller;
      if (isFirstVisit && isStarting) return;
      if (isFirstVisit && engine.value) await new Promise((resolve) => setTimeout(resolve, FIRST_ANALYSIS_MS));
      registration ??= register();
      await registration;
      const net = engine.value?.info.net;
      if (isStarting || !net) return;
      const isKept = await fetchRuntime();
      await navigator.serviceWorker.ready;
      const nets = await listKeptNets();
      setWorksOffline(isKept && nets.every((each) => each.isAnyCopyKept || each.name !== net));
    } catch {
      setWorksOffline(false);
    }
  });
}

async function register(): Promise<ServiceWorkerRegistration> {
  const workers = navigator.serviceWorker;
  const registered = await workers.register(SCRIPT, { updateViaCache: "none" });
  function look() {
    setUpdate(registered.waiting && workers.controller ? "ready" : undefined);
    registered.installing?.addEventListener("statechange", look);
  }
  look();
  registered.addEventListener("updatefound", look);
  workers.onmessage = () => {
    setUpdate("blocked");
  };
  if (workers.controller) registered.update().catch(() => leaveIfSiteIsGone(registered));
  return registered;
}

/** Browsers keep a worker whose script is gone. It would hide whatever is served here next, as on a reused local port. */
async function leaveIfSiteIsGone(registered: ServiceWorkerRegistration): Promise<void> {
  const answer = await fetch(SCRIPT, { cache: "no-store" }).catch(() => undefined);
  const isPage = answer?.ok && answer.headers.get("Content-Type")?.includes("html");
  if (isPage || answer?.status === 404 || answer?.status === 410) await registered.unregister();
}

/** Goes over to the new build of the page. */
export async function applyUpdate(): Promise<void> {
  navigator.serviceWorker.oncontrollerchange = () => location.reload();
  (await registration)?.waiting?.postMessage("take-over");
}

/** Notes that something which the page needs offline has been deleted. */
export function noteNeedsNetwork(): void {
  setWorksOffline(false);
}

/** Shows the browser's question, which it allows once for each offer. */
export function install(): void {
  installOffer.value?.prompt();
  setInstallOffer(undefined);
}
