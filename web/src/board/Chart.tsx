/** The chart of a game's lead, as SVG. */

import { useId, useLayoutEffect, useRef, useState } from "preact/hooks";
import type { Sample } from "./types";

export interface ChartProps {
  /** One for the start and for each move; undefined where nothing is known yet. */
  samples: readonly (Sample | undefined)[];
  current: number;
  /** The accessible name, and the words for the current position. */
  label: string;
  valueText: string;
  formatLead: (blackLead: number) => string;
  onPick: (index: number) => void;
}

/** Labels stay in these margins, where nothing is drawn over them. */
const MARGIN = { right: 40, top: 10, bottom: 22 };
/** The left margin fits the longest label of the score. */
const LEAD_LABEL = { gap: 6, letter: 9 };
const SHORTEST_AXIS = 10;
const DOT_REACH = 12;

/** The smallest of 5, 10, 20, 50, 100 and so on that is at least the value. */
function roundUp(value: number): number {
  const decade = 10 ** Math.floor(Math.log10(Math.max(value, 5)));
  return decade * ([1, 2, 5].find((step) => step * decade >= Math.max(value, 5)) ?? 10);
}

/** Score and win rate along a line, with Black up. It fills its parent, and is drawn in pixels to keep text crisp. */
export function Chart({ samples, current, label, valueText, formatLead, onPick }: ChartProps) {
  const id = useId();
  const { ref, width, height } = useSize();
  const half = Math.max(height - MARGIN.top - MARGIN.bottom, 2) / 2;
  const span = Math.max(samples.length - 1, SHORTEST_AXIS);
  const known = samples.flatMap((sample, index) => (sample ? [{ ...sample, index }] : []));
  const range = 5 * Math.ceil(known.reduce((most, { blackLead }) => Math.max(most, Math.abs(blackLead)), 5) / 5);
  const margin = LEAD_LABEL.gap + LEAD_LABEL.letter * formatLead(-Math.max(range, 10)).length;
  const plotWidth = Math.max(width - margin - MARGIN.right, 1);
  const x = (index: number) => margin + (index / span) * plotWidth;
  const y = (fraction: number) => MARGIN.top + half * (1 - fraction);

  // Each unbroken stretch is its own curve, so that nothing is drawn where nothing is known.
  const stretches: (typeof known)[] = [];
  for (const sample of known) {
    if (samples[sample.index - 1]) stretches.at(-1)?.push(sample);
    else stretches.push([sample]);
  }
  const trace = (stretch: typeof known, value: (sample: Sample) => number) =>
    stretch.map((sample) => `${x(sample.index).toFixed(1)} ${y(value(sample)).toFixed(1)}`).join("L");
  const lead = (sample: Sample) => sample.blackLead / range;
  const curve = (value: (sample: Sample) => number) => stretches.map((part) => `M${trace(part, value)}h0`).join("");
  const area = stretches.map((part) => `M${x(part[0]?.index ?? 0)} ${y(0)}L${trace(part, lead)}V${y(0)}z`).join("");
  const tickStep = roundUp((span * 50) / plotWidth);
  const ticks = Array.from({ length: Math.floor((samples.length - 1) / tickStep) + 1 }, (_, n) => n * tickStep);
  const here = samples[current];
  const losing = samples.findIndex((sample) => sample?.isLosing);

  function pick(event: PointerEvent) {
    const { left, top } = (event.currentTarget as Element).getBoundingClientRect();
    const [across, down] = [event.clientX - left, event.clientY - top];
    // A move is narrower than a finger, so a press on a mistake's dot means that move.
    const distance = (sample: (typeof known)[number]) => Math.hypot(x(sample.index) - across, y(lead(sample)) - down);
    const dots = known.filter((sample) => sample.mistake !== undefined && distance(sample) < DOT_REACH);
    const dot = event.type === "pointermove" ? undefined : dots.sort((a, b) => distance(a) - distance(b))[0];
    const nearest = Math.round(((across - margin) / plotWidth) * span);
    onPick(dot?.index ?? Math.max(0, Math.min(samples.length - 1, nearest)));
  }

  return (
    <div
      ref={ref}
      class="chart"
      role="slider"
      tabIndex={0}
      aria-label={label}
      aria-valuemin={0}
      aria-valuemax={samples.length - 1}
      aria-valuenow={current}
      aria-valuetext={valueText}
      onPointerDown={(event) => event.pointerType !== "touch" && event.button === 0 && pick(event)}
      onPointerMove={(event) => event.buttons === 1 && pick(event)}
      onPointerUp={(event) => event.pointerType === "touch" && pick(event)}
    >
      <svg width={width} height={height} aria-hidden="true">
        <linearGradient id={id} gradientUnits="userSpaceOnUse" x2={0} y1={y(1)} y2={y(-1)}>
          <stop class="black-ahead" offset=".5" />
          <stop class="white-ahead" offset=".5" />
        </linearGradient>
        <rect class="plot" x={x(0)} y={y(1)} width={plotWidth} height={2 * half} rx={4} />
        <path d={area} fill={`url(#${id})`} />
        <path class="even" d={`M${x(0)} ${y(0)}h${plotWidth}`} />
        <path class="lead" d={curve(lead)} />
        <path class="winrate" d={curve((sample) => 2 * sample.blackWinrate - 1)} />
        {losing >= 0 && <path class="losing" d={`M${x(losing)} ${y(-1)}V${y(1) - 8}l9 3.5l-9 3.5`} />}
        <path class="cursor" d={`M${x(current)} ${y(1)}V${y(-1)}`} />
        {known.map(
          (sample) =>
            sample.mistake !== undefined && (
              <circle
                key={sample.index}
                class={`mistake grade-${sample.mistake}`}
                cx={x(sample.index)}
                cy={y(lead(sample))}
                r={4.5}
              />
            ),
        )}
        {here && <circle class="here" cx={x(current)} cy={y(lead(here))} r={5} />}
        {[1, 0, -1].map((level) => (
          <g key={level} transform={`translate(0 ${y(level)})`}>
            <text class="lead-label" x={margin - LEAD_LABEL.gap}>
              {formatLead(level * range)}
            </text>
            <text class="winrate-label" x={x(span) + 6}>
              {50 + 50 * level}%
            </text>
          </g>
        ))}
        {ticks.map((index) => (
          <text key={index} class="tick" x={x(index)} y={y(-1) + 14}>
            {index}
          </text>
        ))}
      </svg>
    </div>
  );
}

function useSize() {
  const ref = useRef<HTMLDivElement>(null);
  const [size, setSize] = useState({ width: 0, height: 0 });
  useLayoutEffect(() => {
    const observer = new ResizeObserver(([entry]) => {
      if (entry) setSize({ width: entry.contentRect.width, height: entry.contentRect.height });
    });
    if (ref.current) observer.observe(ref.current);
    return () => observer.disconnect();
  }, []);
  return { ref, ...size };
}
