/** Game records, read by the same Python code as `pyengine convert`. */

import type { Bytes } from "../assets/downloads";
import { checkRecordOptions, hasTag, isBlob } from "../options";
import type { RecordFile, RecordOptions } from "../types";
import { PythonRequest } from "./request";

const MAX_RECORD_BYTES = 32 * 2 ** 20;

const READ_RECORD = new PythonRequest<{ name: string } & RecordOptions, RecordFile>("read_record");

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
  return READ_RECORD.callWithoutEngine({ name, encoding }, await bytesOf(source));
}

async function bytesOf(source: Blob | ArrayBuffer | ArrayBufferView | string): Promise<Bytes> {
  if (typeof source !== "string" && !isBlob(source) && !ArrayBuffer.isView(source) && !hasTag(source, "ArrayBuffer")) {
    throw new TypeError("readRecord takes a File, a Blob, bytes or the record's text.");
  }
  const blob = new Blob([source as BlobPart]);
  if (blob.size > MAX_RECORD_BYTES) throw new Error("The record is larger than the limit of 32 MB.");
  return new Uint8Array(await blob.arrayBuffer());
}
