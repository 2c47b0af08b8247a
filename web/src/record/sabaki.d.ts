// Only the helpers are imported: the package's main module brings charset tables and Node's "fs" with it.
declare module "@sabaki/sgf/src/helper.js" {
  export function escapeString(text: string): string;
  export function unescapeString(text: string): string;
  export function parseCompressedVertices(value: string): [number, number][];
  export function stringifyVertex(vertex: [number, number]): string;
}
