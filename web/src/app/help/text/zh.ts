/** Simplified Chinese. Machine-made: no native speaker has checked it. */

import type en from "./en";

export default {
  keys: {
    "← →": "前进、后退；按住 Shift 为十手",
    "Home End": "第一手、最后一手",
    "↑ ↓": "切换分支，或失误的两种变化",
    "n Shift+n": "下一个、上一个失误",
    Enter: "下引擎推荐的一手",
    p: "停一手",
    Space: "暂停或继续",
    Esc: "关闭当前内容，或停止引擎",
    b: "转到棋盘：方向键选点，Enter 落子",
    "1 2 3 4 5": "复盘、分析、练习、对弈、编辑",
    "e r t w": "选点、第一感、形势、损失标记",
    "k m": "坐标、手数",
    "Ctrl+C Ctrl+V": "复制、粘贴 SGF",
    "Ctrl+Z Ctrl+Y": "撤销与重做编辑",
    "?": "本帮助",
  },
  grades: "损失目数",
  candidates:
    "选点上方是目数变化，下方是计算量，最佳选点带青色圆环。鼠标停在选点上可看变化图，滚轮可逐手查看。黑色或白色圆环是棋谱的下一手。",
  visits: "计算量是引擎读过的局面数。计算量越大，结论越可靠。",
  touch: "在触摸屏上，点一次选位，再点一次落子；在棋盘上滑动可前进、后退。",
  credit: "pyengine 使用 KataGo 的权重，但与 KataGo 项目无关。",
} satisfies typeof en;
