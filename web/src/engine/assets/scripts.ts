/** Runs the site's scripts from bytes that were already counted, checked and cached. */

import type { Bytes } from "./downloads";

export interface Script {
  url: string;
  bytes: Bytes;
}

/** Imports a script. Returns the module, and the address under which it could be imported. */
export async function importScript<Module>({ url, bytes }: Script): Promise<[module: Module, url: string]> {
  const copy = URL.createObjectURL(new Blob([bytes], { type: "text/javascript" }));
  try {
    return [await import(/* @vite-ignore */ copy), copy];
  } catch {
    // A Content-Security-Policy may allow the site's scripts and forbid blobs.
    URL.revokeObjectURL(copy);
    return [await import(/* @vite-ignore */ url), url];
  }
}
