/** Simplified Chinese. Machine-made: no native speaker has checked it. */

import type en from "./en";

const players = { B: "黑", W: "白" };

export default {
  toolsLabel: "编辑工具",
  tools: {
    move: "落子",
    black: "摆黑子",
    white: "摆白子",
    erase: "擦除标记或棋子",
    triangle: "三角",
    square: "方块",
    circle: "圆圈",
    cross: "叉",
    letter: "字母",
    number: "数字",
  },
  noLiberty: "有棋子没有气。",
  turnLabel: "轮到谁下",
  toPlay: (player) => `${players[player]}先`,
  undo: "撤销",
  redo: "重做",
  tree: "变化树",
  makeMain: "设为主线",
  deleteFromHere: "从此处删除",
  deleted: "已删除，可撤销。",
  commentHint: "为此局面添加评注",
  info: {
    heading: "对局信息",
    PB: "黑方",
    BR: "黑方段级位",
    PW: "白方",
    WR: "白方段级位",
    RE: "结果",
    DT: "日期",
    GN: "标题",
    EV: "赛事",
    PC: "地点",
  },
} satisfies typeof en;
