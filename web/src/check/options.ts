/** What the address of check.html asks for. */

export interface CheckOptions {
  readonly net: string | undefined;
  readonly batches: number[];
  readonly seconds: number;
  /** Takes a GPU that is emulated in software too. */
  readonly software: boolean;
  /** A server on this machine that gets the report. With one, the check starts by itself. */
  readonly post: string | undefined;
}

const FIELDS = ["net", "batches", "seconds", "software", "post"];
const LOOPBACK = ["localhost", "127.0.0.1", "[::1]"];
const LARGEST_BATCH = 64;
const LONGEST_SECONDS = 60;

/** Reads an address's fields. Throws for any that cannot be obeyed. */
export function readOptions(address: string): CheckOptions {
  const fields = new URL(address).searchParams;
  const unknown = [...fields.keys()].find((name) => !FIELDS.includes(name));
  if (unknown !== undefined) throw new Error(`The address has no field "${unknown}". It takes: ${FIELDS.join(", ")}.`);
  const batches = (fields.get("batches") ?? "1,8,32").split(",").map(Number);
  if (!batches.every((size) => Number.isInteger(size) && size >= 1 && size <= LARGEST_BATCH)) {
    throw new Error(`"batches" must be whole numbers from 1 to ${LARGEST_BATCH}, with commas between them.`);
  }
  const seconds = Number(fields.get("seconds") ?? 2);
  if (!(seconds > 0 && seconds <= LONGEST_SECONDS)) {
    throw new Error(`"seconds" must be more than 0, and at most ${LONGEST_SECONDS}.`);
  }
  const post = fields.has("post") ? URL.parse(fields.get("post") ?? "", address) : undefined;
  // The report describes the device, so a link from a stranger must not be able to send it away.
  if (post === null || (post && !(post.protocol.startsWith("http") && LOOPBACK.includes(post.hostname)))) {
    throw new Error(`"post" must be the address of a server on this machine, such as http://localhost:8000/report.`);
  }
  return { net: fields.get("net") ?? undefined, batches, seconds, software: fields.has("software"), post: post?.href };
}
