/** Whether bytes are those that the manifest lists. Flipped bits in a network would load, and answer wrongly. */

import type { Asset } from "./manifest";

export async function isIntact(bytes: Uint8Array<ArrayBuffer>, asset: Asset): Promise<boolean> {
  if (bytes.length !== asset.bytes) return false;
  const expected = Uint8Array.from(asset.sha256.match(/../g) ?? [], (pair) => Number.parseInt(pair, 16));
  if (!crypto.subtle) return passesFetchIntegrity(bytes, expected);
  const digest = new Uint8Array(await crypto.subtle.digest("SHA-256", bytes));
  return digest.join() === expected.join();
}

/** Some hosts send a .gz file as `Content-Encoding: gzip`, and the browser unpacks it. Its hash is then unknown. */
export function arrivedUnpacked(bytes: Uint8Array, asset: Asset): boolean {
  const isGzip = bytes[0] === 0x1f && bytes[1] === 0x8b;
  return asset.url.endsWith(".gz") && !isGzip && bytes.length > asset.bytes;
}

/** Plain http has no `crypto.subtle`, but `fetch` checks a hash there too. */
async function passesFetchIntegrity(bytes: Uint8Array<ArrayBuffer>, digest: Uint8Array): Promise<boolean> {
  const url = URL.createObjectURL(new Blob([bytes]));
  const succeeds = (integrity: string) => fetch(url, { integrity }).then(Boolean, () => false);
  try {
    // If the page's policy forbids fetching a blob at all, the size has to do.
    return (await succeeds(`sha256-${btoa(String.fromCharCode(...digest))}`)) || !(await succeeds(""));
  } finally {
    URL.revokeObjectURL(url);
  }
}
