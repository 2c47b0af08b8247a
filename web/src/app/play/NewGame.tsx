/** The form that starts a game against the engine. */

import { boardSize } from "../../common/format";
import { maxKomi } from "../../record/constants.json";
import { Field, type Option, Segments, Select } from "../controls/fields";
import { engine, RANKS } from "../state/engine";
import { revealBoard } from "../state/view";
import { text } from "../text";
import { TIME_CONTROLS } from "./clock";
import { stage } from "./match";
import * as setup from "./setup";
import { choose } from "./setup";
import { words } from "./text";

function named<Value>(values: readonly Value[], nameOf: (value: Value) => string): Option<Value>[] {
  return values.map((value) => [value, nameOf(value)]);
}

export function NewGame() {
  const { side, colour, strength, handicap, rules, komi, clock } = setup.choices.value;
  const strengths = named<number | string>([...setup.ALL_LEVELS, ...(setup.hasRanks.value ? RANKS : [])], (each) =>
    typeof each === "number" ? `${each} · ${words.levels[each - 1]}` : words.rank(each),
  );
  const clocks = named([-1, ...TIME_CONTROLS.keys()], (index) => {
    const control = TIME_CONTROLS[index];
    return control ? words.timeControl(control.main / 60, control.periods, control.period) : words.none;
  });
  function start(event: Event) {
    event.preventDefault();
    setup.startGame();
    revealBoard();
  }
  return (
    <form class="card stack new-game" onSubmit={start}>
      <h2>{words.newGame}</h2>
      <Segments
        label={words.size}
        options={named(setup.SIDES, boardSize)}
        value={side}
        onChange={(side) => choose({ side })}
      />
      <Segments
        label={words.colour}
        options={named(setup.COLOURS, (each) => words.colours[each])}
        value={colour}
        onChange={(colour) => choose({ colour })}
      />
      <Select
        label={words.strength}
        options={strengths}
        value={strength}
        onChange={(strength) => choose({ strength })}
      />
      <Select
        label={words.handicap}
        options={named(setup.HANDICAPS, (stones) => (stones ? words.stones(stones) : words.none))}
        value={handicap}
        onChange={(handicap) => choose({ handicap })}
      />
      <Select
        label={text.game.rules}
        options={named(setup.RULES, (name) => text.game.ruleNames[name] ?? name)}
        value={rules}
        onChange={(rules) => choose({ rules })}
      />
      <Field label={text.game.komi}>
        <input
          type="number"
          required
          step={0.5}
          min={-maxKomi}
          max={maxKomi}
          value={komi}
          onChange={({ currentTarget }) =>
            currentTarget.validity.valid && choose({ komi: currentTarget.valueAsNumber })
          }
        />
      </Field>
      <Select label={words.clock} options={clocks} value={clock} onChange={(clock) => choose({ clock })} />
      <div class="actions fill">
        <button type="submit" class="primary" disabled={!setup.handicapStones.value}>
          {setup.handicapStones.value || engine.value ? words.start : words.waiting}
        </button>
        {stage.value && (
          <button type="button" onClick={() => setup.askForNew(false)}>
            {text.cancel}
          </button>
        )}
      </div>
      <p class="muted small">{words.levelsNote}</p>
    </form>
  );
}
