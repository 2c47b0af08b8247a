/** Python's files as buildtools/archives.py packs them: a tar. Unpacking it here spares Python the work. */

import type { PyodideAPI } from "pyodide";
import type { Bytes } from "../assets/downloads";

/** Where all archives go. Pyodide has to be started with it in its environment. */
export const PYTHONPATH = "/python";

const BLOCK = 512;

/** The files go on using the memory of `tar`. */
export function extract(tar: Bytes, files: PyodideAPI["FS"]): void {
  const decoder = new TextDecoder();
  const field = (start: number, length: number) =>
    decoder.decode(tar.subarray(start, start + length)).split("\0", 1)[0] as string;
  const made = new Set<string>();
  for (let at = 0; tar[at]; ) {
    const path = `${PYTHONPATH}/${field(at, 100)}`;
    const size = Number.parseInt(field(at + 124, 12), 8);
    const parent = path.slice(0, path.lastIndexOf("/"));
    if (!made.has(parent)) files.mkdirTree(parent);
    made.add(parent);
    files.writeFile(path, tar.subarray(at + BLOCK, at + BLOCK + size), { canOwn: true } as object);
    at += BLOCK * (1 + Math.ceil(size / BLOCK));
  }
}
