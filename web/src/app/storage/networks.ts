/** The user's own network files. The engine keeps the site's networks itself. */

import { database } from "./database";
import { isNewer, NewerVersion, VERSION } from "./formats";

export type Role = "net" | "humanNet";

export interface OwnNetwork {
  readonly file: File;
  readonly role: Role;
}

/** Those given in this visit, so that they work even if they cannot be stored. */
const held = new Map<string, OwnNetwork>();

/** Keeps a network in this tab's memory, whether or not it can be stored. */
export function holdNetwork(network: OwnNetwork): void {
  held.set(network.file.name, network);
}

/** Lets go of a network that was only held. */
export function dropHeldNetwork(name: string): void {
  held.delete(name);
}

/** Rejects if the storage refuses. */
export async function keepNetwork({ file, role }: OwnNetwork): Promise<void> {
  const connection = await database();
  if (isNewer(await connection.get("networks", file.name))) throw new NewerVersion();
  // A `File` may be stored as a mere pointer to the disk, which breaks when the file is moved.
  const bytes = await new Response(file.stream()).blob();
  await connection.put("networks", { version: VERSION, name: file.name, role, bytes });
  held.delete(file.name);
}

/** The user's networks, both stored and held. */
export async function listOwnNetworks(): Promise<OwnNetwork[]> {
  const stored = await database()
    .then((connection) => connection.getAll("networks"))
    .catch(() => []);
  const others = stored.filter(({ version, name }) => version === VERSION && !held.has(name));
  return [...others.map(({ name, role, bytes }) => ({ file: new File([bytes], name), role })), ...held.values()];
}

/** Deletes one of the user's networks. */
export async function removeNetwork(name: string): Promise<void> {
  if (!held.delete(name)) await (await database()).delete("networks", name);
}
