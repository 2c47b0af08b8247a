/** Game records, read by the same Python code as `pyengine convert`. */

import type { Bytes } from "./downloads";
import type { Manifest } from "./manifest";
import { checkRecordOptions, hasTag, isBlob } from "./options";
import { siteManifest } from "./site";
import type { RecordFile, RecordOptions } from "./types";
import { type EngineWorker, runningEngineWorker, startEngineWorker } from "./workers";

const MAX_RECORD_BYTES = 32 * 2 ** 20;
const IDLE_MS = 30_000;

/** A worker that was started only to read records. */
let ownWorker: EngineWorker | undefined;
let idleTimer: ReturnType<typeof setTimeout> | undefined;

/** Turns an SGF, GIB, NGF or UGF file of any encoding into clean SGF. A string is the record's text. */
export async function readRecord(
  source: Blob | ArrayBuffer | ArrayBufferView | string,
  options: RecordOptions = {},
): Promise<RecordFile> {
  checkRecordOptions(options);
  if (typeof source === "string" && options.encoding !== undefined) {
    throw new TypeError("readRecord: a string has no encoding. Give the file's bytes.");
  }
  // A text's label tells of the file that it was copied from, and not of these bytes.
  const encoding = typeof source === "string" ? "UTF-8" : options.encoding;
  const name = (isBlob(source) && (source as Partial<File>).name) || "";
  const bytes = await bytesOf(source);
  return callAnyPython((worker, manifest) => worker.call("readRecord", { manifest, bytes, name, encoding }));
}

/** For a request that needs no network: it borrows a running engine's worker, or else starts one. */
export async function callAnyPython<Result>(
  call: (worker: EngineWorker, manifest: Manifest) => Promise<Result>,
): Promise<Result> {
  const manifest = await siteManifest();
  const running = runningEngineWorker();
  if (running && running !== ownWorker) {
    try {
      return await call(running, manifest);
    } catch (error) {
      if (!running.ended) throw error; // Otherwise its engine was closed, which is no fault of the record's.
    }
  }
  if (!ownWorker || ownWorker.ended) ownWorker = startEngineWorker();
  try {
    return await call(ownWorker, manifest);
  } finally {
    clearTimeout(idleTimer);
    idleTimer = setTimeout(closeIfIdle, IDLE_MS);
  }
}

function closeIfIdle(): void {
  if (ownWorker?.pendingCalls === 0) ownWorker.close(new Error("The record reader was closed."));
}

async function bytesOf(source: Blob | ArrayBuffer | ArrayBufferView | string): Promise<Bytes> {
  if (typeof source !== "string" && !isBlob(source) && !ArrayBuffer.isView(source) && !hasTag(source, "ArrayBuffer")) {
    throw new TypeError("readRecord takes a File, a Blob, bytes or the record's text.");
  }
  const blob = new Blob([source as BlobPart]);
  if (blob.size > MAX_RECORD_BYTES) throw new Error("The record is larger than the limit of 32 MB.");
  return new Uint8Array(await blob.arrayBuffer());
}
