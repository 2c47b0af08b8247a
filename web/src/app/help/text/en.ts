/** The English words, which the other languages follow. */

export default {
  keys: {
    "← →": "Step; with Shift, ten moves",
    "Home End": "First and last move",
    "↑ ↓": "Change branch, or the line of a mistake",
    "n Shift+n": "Next and previous mistake",
    Enter: "Play the engine’s move",
    p: "Pass",
    Space: "Pause or resume the engine",
    Esc: "Close what is open, or stop the engine",
    b: "Go to the board: arrows choose a point, Enter plays",
    "1 2 3 4 5": "Review, analyse, drill, play, edit",
    "e r t w": "Candidates, policy, ownership, loss dots",
    "k m": "Coordinates, move numbers",
    "Ctrl+C Ctrl+V": "Copy and paste SGF",
    "Ctrl+Z Ctrl+Y": "Undo and redo an edit",
    "?": "This help",
  },
  grades: "Points lost",
  candidates:
    "A candidate shows its change in points above its visits, and the best has a cyan ring. Rest the mouse on one " +
    "to see its variation, and turn the wheel to step through it. A black or white ring is the record’s next move.",
  visits: "A visit is one position that the engine has read. The more visits, the more a verdict can be trusted.",
  touch: "On a touch screen, tap once to aim and again to play, and swipe the board to step.",
  credit: "pyengine runs KataGo’s networks, and is not affiliated with KataGo.",
};
