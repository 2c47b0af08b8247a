import { expect, test } from "vitest";
import { Game } from "./game";
import { fromFragment, holdsGame, movesAlone, toFragment } from "./link";
import { nodeAtIndex } from "./tree";

const SGF = "(;SZ[9]PB[黑方]C[#&=% <b>];B[ee](;W[cc])(;W[gg]C[no]TR[aa];B[aa]))";

test("a link of version 1 opens", async () => {
  const link = "https://example.org/go/#game=1.eJzTsA6OiraMDXCKfrl74rNpO2OtnaJTU2Otw6OTk2M1AbowC-4&node=2";
  expect(await fromFragment(link)).toEqual({ sgf: "(;SZ[9]PB[黑方];B[ee];W[cc])", node: 2 });
});

test("a link survives line breaks, and punctuation after it", async () => {
  const link = `https://example.org/${await toFragment({ sgf: SGF, node: 3 })}`;
  for (const mangled of [link, `${link}).`, `${link.slice(0, 50)}\r\n ${link.slice(50)}`]) {
    expect(holdsGame(mangled)).toBe(true);
    expect(await fromFragment(mangled)).toEqual({ sgf: SGF, node: 3 });
  }
  expect(holdsGame(`(;C[see ${link}])`)).toBe(false);
});

test("a link that is cut off or changed never gives another game", async () => {
  const [link = ""] = (await toFragment({ sgf: SGF, node: 0 })).split("&");
  for (let at = 6; at < link.length - 1; at++) {
    await expect(fromFragment(link.slice(0, at))).rejects.toMatchObject({ reason: "damaged" });
    const changed = await fromFragment(`${link.slice(0, at)}A${link.slice(at + 1)}`).catch(() => ({ sgf: SGF }));
    expect(changed.sgf).toBe(SGF);
  }
});

test("a newer link and one that unpacks past the limit are refused as such", async () => {
  await expect(fromFragment("#game=2.abc")).rejects.toMatchObject({ reason: "newer" });
  const huge = await toFragment({ sgf: " ".repeat(33 * 2 ** 20), node: 0 });
  await expect(fromFragment(huge)).rejects.toMatchObject({ reason: "large" });
});

test("the moves alone are those of the line that is shown", () => {
  const node = nodeAtIndex((Game.parse(SGF) as Game).root, 3);
  expect(movesAlone(node)).toEqual({ sgf: "(;SZ[9]PB[黑方]CA[UTF-8];B[ee];W[gg];B[aa])\n", node: 2 });
});
