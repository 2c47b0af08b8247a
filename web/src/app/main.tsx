import "../board/board.css";
import "./frame/theme.css";
import "./controls/controls.css";
import "./controls/overlays.css";
import "./frame/frame.css";
import "./frame/study.css";
import "./opening/opening.css";
import { effect } from "@preact/signals";
import { render } from "preact";
import { App } from "./frame/App";
import { listenForInput } from "./frame/input";
import { listenForKeys } from "./frame/keys";
import { followMode } from "./frame/modes";
import { prepareForOffline } from "./offline/updates";
import { engine, loading, startEngine } from "./state/engine";
import { startKeeping } from "./state/keeping";
import { say } from "./state/notices";
import { applySettings } from "./state/settings";
import { entries, game, titleOf } from "./state/study";
import { text } from "./text";
import { language, translationFailed, wordsArrived } from "./text/language";

applySettings();
const restored = startKeeping();
startEngine();
followMode();
listenForKeys();
listenForInput(document.getElementById("record-file") as HTMLInputElement);
effect(() => {
  document.documentElement.lang = language.value;
  if (entries.value.length) document.title = `${titleOf(game.value)} · pyengine`;
});
translationFailed.subscribe((failed) => failed && say(text.partMissing));
// Nothing may take bandwidth from the first analysis.
loading.subscribe((starting) => starting || prepareForOffline(!!engine.peek()));
Promise.all([wordsArrived(), restored]).then(() => render(<App />, document.getElementById("app") as HTMLElement));
