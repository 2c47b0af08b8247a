import { expect, test } from "vitest";
import { addChild, makeMainLine, removeNode, setComment, setProperties, setStone, setTurn, toggleMark } from "./edits";
import { Game } from "./game";
import { type Edit, History } from "./history";
import { layOut } from "./layout";
import { marksAt } from "./marks";
import { writeSgf } from "./sgf";
import { addNode, type GameNode, indexOfNode, nodeAtIndex, nodesOf, walk } from "./tree";

function editor(sgf: string) {
  const { root } = Game.parse(sgf) as Game;
  const history = new History();
  const now = {
    root,
    history,
    game: new Game(root),
    node: root,
    get sgf() {
      return writeSgf(root).replace("CA[UTF-8]", "").replaceAll("\n", "");
    },
    apply(edit: Edit | undefined) {
      if (edit) history.apply(edit, now.node);
      now.node = edit?.cursor ?? now.node;
      if (edit?.shifts) now.game = new Game(root);
    },
  };
  return now;
}

function seeded(seed: number) {
  let state = seed;
  return (below: number) => {
    state = (state * 48271) % 2147483647;
    return state % below;
  };
}

test("setup stones change the start if the moves survive it, and start a branch if not", () => {
  const now = editor("(;SZ[5]AB[aa:ca]XX[kept];B[cc])");
  now.apply(setStone(now.game, now.root, 1, -1));
  expect(now.sgf).toBe("(;SZ[5]AB[aa][ca]XX[kept]AW[ba];B[cc])");
  now.apply(setStone(now.game, now.root, 12, -1));
  now.apply(setStone(now.game, now.node, 0, 0));
  now.apply(setTurn(now.game, now.node, "W"));
  expect(now.sgf).toBe("(;SZ[5]AB[aa][ca]XX[kept]AW[ba](;B[cc])(;AW[cc]AE[aa]PL[W]))");
  expect(now.game.positionAt(now.node).board.signMap[0]).toEqual([0, -1, 1, 0, 0]);
});

test("a point has one mark, and labels fill the first gap", () => {
  const now = editor("(;SZ[5]TR[aa:ba]LB[cc:B])");
  for (const [point, mark] of [
    [0, "square"],
    [1, "triangle"],
    [2, "letter"],
    [3, "letter"],
    [4, "number"],
  ] as const)
    now.apply(toggleMark(now.game, now.root, point, mark));
  expect(now.sgf).toBe("(;SZ[5]LB[cc:B][ca:A][da:C][ea:1]SQ[aa])");
  expect(marksAt(now.root.data, now.game.size)).toContainEqual({ point: 0, shape: "square" });
});

test("the letters of a comment are undone at once, and undo and redo go to where the edit was", () => {
  const now = editor("(;SZ[5];B[aa])");
  now.node = walk(now.root, 1);
  for (const typed of ["a", "a]", "a]b"]) now.apply(setComment(now.node, typed));
  now.apply(removeNode(now.node));
  expect(now.history.undo()?.cursor).toBe(walk(now.root, 1));
  expect(now.sgf).toBe("(;SZ[5];B[aa]C[a\\]b])");
  now.history.undo();
  expect([now.sgf, now.history.canUndo]).toEqual(["(;SZ[5];B[aa])", false]);
  now.history.redo();
  expect(now.history.redo()?.cursor).toBe(now.root);
});

test.each([1, 2, 3])("any run of edits is undone and redone exactly, with no stale position (seed %i)", (seed) => {
  const draw = seeded(seed);
  const now = editor("(;SZ[4]ZZ[unknown](;B[aa]YY[too];W[bb])(;W[cc]))");
  const stages = [now.sgf];
  for (let turn = 0; turn < 120; turn++) {
    const nodes = [...nodesOf(now.root)];
    now.node = nodes[draw(nodes.length)] as GameNode;
    const { game, node } = now;
    const edit = [
      () => addChild(node, game.moveData(node, draw(16))),
      () => addChild(node, game.moveData(node, null)),
      () => (draw(3) ? undefined : removeNode(node)),
      () => makeMainLine(node),
      () => setStone(game, node, draw(16), (draw(3) - 1) as 0),
      () => setTurn(game, node, draw(2) ? "B" : "W"),
      () => toggleMark(game, node, draw(16), "letter"),
      () => setProperties(now.root, { PB: [String(turn)] }, node),
    ][draw(8)]?.();
    now.apply(edit);
    if (edit) stages.push(now.sgf);
    const fresh = new Game(now.root);
    for (const at of nodesOf(now.root)) {
      const [kept, real] = [now.game, fresh].map((each) => each.positionAt(at));
      expect(`${kept?.toPlay} ${kept?.board.signMap}`).toBe(`${real?.toPlay} ${real?.board.signMap}`);
    }
  }
  for (const stage of stages.toReversed().slice(1)) expect(now.history.undo() && now.sgf).toBe(stage);
  for (const stage of stages.slice(1)) expect(now.history.redo() && now.sgf).toBe(stage);
});

test("in a large tree's layout no two nodes share a cell, and no link passes through one", () => {
  const draw = seeded(7);
  const nodes = [addNode(null)];
  for (let move = 0; move < 5000; move++) nodes.push(addNode(nodes.at(-1) as GameNode, { B: [""] }));
  for (let extra = 0; extra < 3000; extra++)
    nodes.push(addNode(nodes[draw(2) ? draw(60) : nodes.length - 1 - draw(9)] as GameNode));
  const root = nodes[0] as GameNode;
  const cells = [...layOut(root).cells.values()];
  const taken = new Set(cells.map(({ column, row }) => `${column} ${row}`));
  expect(taken.size).toBe(nodes.length);
  for (const { parent, row } of cells)
    for (let passed = (parent?.row ?? row) + 1; passed < row; passed++)
      if (taken.has(`${parent?.column} ${passed}`)) throw new Error("A link passes through a node.");
  expect(cells[5000]).toMatchObject({ row: 0, column: 5000, moveNumber: 5000 });
  expect(nodeAtIndex(root, indexOfNode(root, nodes[7000] as GameNode)) === nodes[7000]).toBe(true);
});
