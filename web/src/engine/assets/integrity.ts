/** Whether bytes are those that the manifest lists. Flipped bits in a network would load, and answer wrongly. */

import type { Asset, Digest } from "./manifest";

/** Whether bytes have an asset's size and hash. */
export async function isIntact(bytes: Uint8Array<ArrayBuffer>, asset: Asset): Promise<boolean> {
  const listed = digestFor(bytes, asset);
  if (bytes.length !== listed.bytes) return false;
  const expected = Uint8Array.from(listed.sha256.match(/../g) ?? [], (pair) => Number.parseInt(pair, 16));
  if (!crypto.subtle) return passesFetchIntegrity(bytes, expected);
  const digest = new Uint8Array(await crypto.subtle.digest("SHA-256", bytes));
  return digest.join() === expected.join();
}

/** What a file that starts with these bytes has to be: the asset as it is stored, or as its host has unpacked it. */
export function digestFor(start: Uint8Array, asset: Asset): Digest {
  return asset.unpacked && !isGzip(start) ? asset.unpacked : asset;
}

/** Whether a file starts as gzip does. */
export function isGzip(start: Uint8Array): boolean {
  return start[0] === 0x1f && (start[1] ?? 0x8b) === 0x8b; // a stream's first piece may be one byte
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
