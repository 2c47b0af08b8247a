/** check.html: whether each way of running a network on this device gives the right answers, and how fast. */

import "./check.css";
import { signal } from "@preact/signals";
import { render } from "preact";
import { megabytes } from "../common/format";
import { downloadSize } from "../engine";
import { describe } from "../engine/errors";
import type { SetupCheck } from "../engine/requests/check";
import { type CheckOptions, readOptions } from "./options";
import { engineOptions, postReport, type Report, runCheck } from "./report";

const report = signal<Report | undefined>(undefined);
const offer = signal<{ options: CheckOptions; missing: number } | undefined>(undefined);
const note = signal("");

async function prepare(): Promise<void> {
  const options = readOptions(location.href);
  if (options.post) return start(options);
  offer.value = { options, missing: (await downloadSize(await engineOptions(options))).missing };
}

async function start(options: CheckOptions): Promise<void> {
  offer.value = undefined;
  const last = await runCheck(options, (grown) => {
    report.value = grown;
  });
  if (!options.post) return;
  await postReport(options.post, last).catch((error) => {
    throw new Error(
      `${options.post} did not confirm the report: ${describe(error)}. It has to answer with Access-Control-Allow-Origin.`,
    );
  });
  note.value = `The report was sent to ${options.post}.`;
}

function tell(error: unknown): void {
  note.value = describe(error);
}

function Page() {
  const offered = offer.value;
  return (
    <>
      <h1>Check this device</h1>
      <p>
        This runs a KataGo network in every way that your browser allows, compares each with a known answer, and times
        it. It takes a minute or two. Keep the tab in front, and other programs quiet.
      </p>
      {offered && (
        <button type="button" onClick={() => start(offered.options).catch(tell)}>
          Start{offered.missing > 0 && ` (${megabytes(offered.missing)} to download)`}
        </button>
      )}
      {report.value && <Results report={report.value} />}
      <p role="alert">{note.value}</p>
    </>
  );
}

function Results({ report: found }: { report: Report }) {
  const { engine, setups, done, failure, visitsPerSecond } = found;
  const text = JSON.stringify(found, null, 1);
  const copy = async () => {
    await navigator.clipboard.writeText(text);
    note.value = "Copied.";
  };
  return (
    <>
      <p role="status">
        {engine && `${engine.net} on ${engine.device}: the engine takes ${engine.provider}, ${engine.precision}. `}
        {failure ?? (done ? `Done. A search makes ${visitsPerSecond} visits a second.` : "Working…")}
      </p>
      <table>
        <thead>
          <tr>
            <th>Setup</th>
            <th>Batch</th>
            <th>Evaluations a second</th>
          </tr>
        </thead>
        <tbody>{setups.map(row)}</tbody>
      </table>
      {done && (
        <>
          <button type="button" onClick={() => copy().catch(tell)}>
            Copy the report
          </button>
          <textarea readOnly aria-label="The report" value={text} />
        </>
      )}
    </>
  );
}

function row({ provider, precision, form, capture, batch, evaluationsPerSecond, fault }: SetupCheck, index: number) {
  return (
    <tr key={index}>
      <td>{`${provider === "wasm" ? "one core" : "GPU"}, ${precision}, ${form}${capture ? ", captured" : ""}`}</td>
      <td>{batch}</td>
      <td class={fault ? "fault" : ""}>{fault ?? evaluationsPerSecond}</td>
    </tr>
  );
}

render(<Page />, document.getElementById("check") as HTMLElement);
prepare().catch(tell);
