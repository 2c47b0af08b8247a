/** The user's own network files. The engine keeps the site's networks itself. */

import { database } from "./database";
import { isNewer, NewerVersion, VERSION } from "./formats";

/** Those given in this visit, so that they work even if they cannot be stored. */
const held = new Map<string, File>();

export function holdNetwork(file: File): void {
  held.set(file.name, file);
}

/** Stores a held file. Rejects if the storage refuses. */
export async function keepNetwork(name: string): Promise<void> {
  const file = held.get(name);
  if (!file) return;
  const connection = await database();
  if (isNewer(await connection.get("networks", name))) throw new NewerVersion();
  // A `File` may be stored as a mere pointer to the disk, which breaks when the file is moved.
  const bytes = await new Response(file.stream()).blob();
  await connection.put("networks", { version: VERSION, name, bytes });
  held.delete(name);
}

export async function listOwnNetworks(): Promise<File[]> {
  const stored = await database()
    .then((connection) => connection.getAll("networks"))
    .catch(() => []);
  const files = stored.filter(({ version }) => version === VERSION).map(({ name, bytes }) => new File([bytes], name));
  return [...files.filter(({ name }) => !held.has(name)), ...held.values()];
}

export function dropHeldNetwork(name: string): void {
  held.delete(name);
}

export async function removeNetwork(name: string): Promise<void> {
  if (!held.delete(name)) await (await database()).delete("networks", name);
}
