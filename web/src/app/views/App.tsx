import { entries } from "../state/study";
import { dragging, layers } from "../state/view";
import { text } from "../text";
import { BoardPane } from "./BoardPane";
import { Dialogs } from "./Dialogs";
import { EngineStatus } from "./EngineStatus";
import { Comment, GameInfo, Players } from "./GameInfo";
import { Header } from "./Header";
import { MoveChips, MoveTable } from "./Moves";
import { Notices, Toast } from "./Notices";
import { Evaluation, Graph, Mistakes } from "./Review";
import { Branches, LayerSwitches, Steps } from "./Steps";
import { Welcome } from "./Welcome";

export function App() {
  return (
    <div class={`app${layers.value.colourBlind ? " colour-blind" : ""}`}>
      <Header />
      {entries.value.length ? <Study /> : <Welcome />}
      <Toast />
      <Dialogs />
      {dragging.value && <div class="drop-target">{text.file.drop}</div>}
    </div>
  );
}

function Study() {
  return (
    <main class="study">
      <div class="table">
        <BoardPane />
        <Steps />
      </div>
      <div class="panel">
        <Notices />
        <EngineStatus />
        <section class="card game">
          <Players />
          <GameInfo />
        </section>
        <MoveChips />
        <Branches />
        <section class="card review" aria-label={text.analysis.label}>
          <Evaluation />
          <Graph />
          <Mistakes />
        </section>
        <Comment />
        <LayerSwitches />
        <MoveTable />
      </div>
    </main>
  );
}
