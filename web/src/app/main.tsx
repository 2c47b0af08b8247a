import "../board/board.css";
import "./styles/base.css";
import "./styles/frame.css";
import "./styles/study.css";
import { effect } from "@preact/signals";
import { render } from "preact";
import { listenForInput } from "./input";
import { startAnalysing } from "./state/analysis";
import { startEngine } from "./state/engine";
import { entries, game, titleOf } from "./state/study";
import { text } from "./text";
import { App } from "./views/App";

render(<App />, document.getElementById("app") as HTMLElement);
listenForInput(document.getElementById("record-file") as HTMLInputElement);
effect(() => {
  if (entries.value.length) document.title = text.title(titleOf(game.value));
});
startAnalysing();
startEngine();
