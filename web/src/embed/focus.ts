/** Keeps a board's keys working when the control that had the focus goes away, as many buttons do once pressed. */

/** Hands the focus of a removed control to the board's stage. Returns a function that stops doing so. */
export function keepFocus(root: ShadowRoot): () => void {
  let holder: Element | null = null;

  /** Some browsers report a removal as a loss of focus, just before it happens. So this looks afterwards. */
  function follow(): void {
    holder ??= root.activeElement;
    queueMicrotask(() => {
      if (root.activeElement || holder?.isConnected) holder = root.activeElement;
    });
  }

  const observer = new MutationObserver(() => {
    if (!holder || holder.isConnected) return;
    if (document.activeElement !== document.body) holder = root.activeElement;
    else root.querySelector<HTMLElement>(".stage")?.focus({ preventScroll: true });
  });
  observer.observe(root, { childList: true, subtree: true });
  root.addEventListener("focusin", follow);
  root.addEventListener("focusout", follow);
  return () => {
    observer.disconnect();
    root.removeEventListener("focusin", follow);
    root.removeEventListener("focusout", follow);
  };
}
