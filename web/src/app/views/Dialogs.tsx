import { useLayoutEffect, useRef } from "preact/hooks";
import { GRADE_STARTS } from "../../record/loss";
import { RULE_SETS } from "../../record/terms";
import { openRecord } from "../state/files";
import { setTerms, terms } from "../state/study";
import { dialog, showDialog } from "../state/view";
import { text } from "../text";
import { Benchmark } from "./Benchmark";
import { EngineSettings } from "./EngineStatus";
import { IconButton } from "./Icon";
import { LayerSwitches } from "./Steps";

const MAX_KOMI = 150;

const DIALOGS = {
  benchmark: { heading: text.benchmark.heading, Body: Benchmark },
  engine: { heading: text.engine.heading, Body: EngineSettings },
  help: { heading: text.help.heading, Body: Help },
  paste: { heading: text.file.paste, Body: PasteForm },
  terms: { heading: text.game.termsHeading, Body: TermsForm },
};

export function Dialogs() {
  return dialog.value ? <Modal key={dialog.value} {...DIALOGS[dialog.value]} /> : null;
}

function Modal({ heading, Body }: (typeof DIALOGS)[keyof typeof DIALOGS]) {
  const ref = useRef<HTMLDialogElement>(null);
  useLayoutEffect(() => ref.current?.showModal(), []);
  return (
    <dialog ref={ref} aria-label={heading} onClose={() => showDialog(undefined)}>
      <header>
        <h2>{heading}</h2>
        <IconButton icon="close" label={text.close} onClick={() => ref.current?.close()} />
      </header>
      <Body />
    </dialog>
  );
}

function fieldOf(event: Event, name: string): string {
  return String(new FormData(event.currentTarget as HTMLFormElement).get(name));
}

/** For phones, which have no Ctrl+V. */
function PasteForm() {
  return (
    <form method="dialog" onSubmit={(event) => openRecord(fieldOf(event, "record"))}>
      <textarea name="record" rows={8} required autofocus aria-label={text.file.pasteLabel} />
      <button type="submit" class="primary">
        {text.file.pasteSubmit}
      </button>
    </form>
  );
}

function TermsForm() {
  const { rules, komi } = terms.value;
  return (
    <form method="dialog" onSubmit={(event) => setTerms(fieldOf(event, "rules"), Number(fieldOf(event, "komi")))}>
      <label>
        {text.game.rules}
        <select name="rules">
          {[...new Set([...Object.keys(RULE_SETS), rules])].map((name) => (
            <option key={name} value={name} selected={name === rules}>
              {text.game.ruleNames[name] ?? name}
            </option>
          ))}
        </select>
      </label>
      <label>
        {text.game.komi}
        <input name="komi" type="number" required step={0.5} min={-MAX_KOMI} max={MAX_KOMI} defaultValue={komi} />
      </label>
      <p class="muted">{text.game.termsHint}</p>
      <button type="submit" class="primary">
        {text.game.apply}
      </button>
    </form>
  );
}

function Help() {
  return (
    <>
      <dl class="facts">
        {text.help.keys.map(([keys, action]) => [
          <dt key={keys}>
            {keys.split(" ").map((key) => (
              <kbd key={key}>{key}</kbd>
            ))}
          </dt>,
          <dd key={action}>{action}</dd>,
        ])}
      </dl>
      <p class="grades">
        <strong>{text.help.grades}</strong>
        {[undefined, ...GRADE_STARTS].map((from, grade) => (
          <span key={from} class={`swatch grade-${grade}`}>
            {text.help.grade(from)}
          </span>
        ))}
      </p>
      <LayerSwitches names={["numbers", "coordinates", "colourBlind"]} />
      <p>{text.help.candidates}</p>
      <p>{text.help.touch}</p>
      <p class="muted">{text.help.credit}</p>
    </>
  );
}
