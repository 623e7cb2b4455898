import type { CSSProperties, ReactElement } from 'react';
import { speedPhrase } from '../../story/peel-words';
import { GLOSSARY } from '../common/glossary';
import type { Rect } from '../drawing/geometry';
import { counted } from '../drawing/wording';
import { stageHue } from '../stage-hue';
import { clamp, TWO_LINE_CARD } from './block-metrics';
import { StageGist, StageWords, useStageMark } from './stage-words';
import { placedAt } from './svg-attributes';
import type { Band, TimelineCell, TimelineLayout } from './timeline-layout';

/** Later iterations set off later, by a share of the whole motion. */
export const staggered = (rect: Rect, share: number): CSSProperties =>
  ({ ...placedAt(rect), '--stagger': share }) as CSSProperties;

/** A narrower cell has room for only one word. */
const WORDY_CELL = 70;

export function Cell(props: { cell: TimelineCell; trips: number; isMoved: boolean }): ReactElement {
  const { cell, trips, isMoved } = props;
  const { stage, iteration, width, height, state } = cell;
  const mark = useStageMark(stage);
  const hasWords = height >= TWO_LINE_CARD && width >= 34;
  const fontSize = clamp(Math.min(width / 3.2, height - 2), Math.min(height, 9.5), 13);
  const wordSize = clamp(width / 8, 10, 12);
  return (
    <g
      className="peel-card peel-cell"
      style={staggered(cell, iteration / trips)}
      data-hue={stageHue(stage)}
      data-state={state}
      data-part={isMoved ? 'moved' : undefined}
      data-mark={mark}
    >
      <g className="peel-card-face">
        <rect className="peel-box" style={{ width }} height={height} rx={Math.min(height / 4, 6)} />
        <text
          className="peel-stage-name"
          x={width / 2}
          y={height / 2 - (hasWords ? 6.5 : 0)}
          fontSize={fontSize}
        >
          {width >= 22 ? `S${stage}` : stage}
        </text>
        {hasWords &&
          state !== 'hidden' &&
          (width >= WORDY_CELL ? (
            <StageWords
              stage={stage}
              area={{ x: 2, y: height / 2 + 1, width: width - 4, height: height / 2 - 2 }}
              fontSize={wordSize}
              centred
            />
          ) : (
            <StageGist stage={stage} x={width / 2} y={height / 2 + 7.5} width={width} />
          ))}
      </g>
    </g>
  );
}

export function PhaseBand({ band, layout }: { band: Band; layout: TimelineLayout }): ReactElement {
  const { phase, x, width, seams } = band;
  const { bracketY, plot } = layout;
  const [top, bottom] = [bracketY + 4, plot.y + plot.height + 2];
  const passes = seams.length + 1;
  const name = phase === 'kernel' && width > 76 ? `kernel × ${passes}` : phase;
  return (
    <g className="peel-band peel-glides" data-phase={phase} style={placedAt({ x, y: 0 })}>
      <title>{phase === 'skipped' ? 'This trip jumps over these stages.' : GLOSSARY[phase].meaning}</title>
      <rect className="peel-box" y={top} style={{ width }} height={bottom - top} />
      <rect
        className="peel-box peel-bracket"
        x={1}
        y={bracketY}
        style={{ width: width - 2 }}
        height={3}
        rx={1.5}
      />
      <path d={seams.map((seam) => `M${seam} ${top}V${bottom}`).join('')} />
      <text className="peel-glides" style={placedAt({ x: width / 2, y: bracketY - 9 })}>
        {width > 42 ? name : phase.charAt(0).toUpperCase()}
      </text>
    </g>
  );
}

interface SummaryProps {
  readonly area: Rect;
  readonly stages: number;
  readonly cycles: number;
  readonly unpipelinedCycles: number;
  /** Takes the place of the comparison, since a run that skips work proves nothing about speed. */
  readonly fault?: string;
}

const HEADLINE_HEIGHT = 56;
const LEAST_KEY_PITCH = 17;

/** The gain in large type, and a key to the stages, in the room that overlapping has won. */
export function Summary({ area, stages, cycles, unpipelinedCycles, fault }: SummaryProps): ReactElement {
  const pitch = clamp(Math.floor((area.height - HEADLINE_HEIGHT) / stages), LEAST_KEY_PITCH, 38);
  const columns = Math.ceil((stages * pitch) / Math.max(area.height - HEADLINE_HEIGHT, pitch));
  const perColumn = Math.ceil(stages / columns);
  const width = area.width / columns;
  const chip = pitch - (pitch > 24 ? 8 : 3);
  const fontSize = clamp(pitch / 2, 11, 14);
  const keyed = width >= 110 ? Array.from({ length: stages }, (_, stage) => stage) : [];
  return (
    <g
      className="peel-summary peel-glides"
      style={placedAt(area)}
      data-wrong={fault !== undefined || undefined}
    >
      <text className="peel-headline" y={12} fontSize={Math.min(area.width / 13.5, 25)}>
        {fault !== undefined
          ? 'This trip skips work'
          : `${counted(cycles, 'cycle')}, ${speedPhrase(cycles, unpipelinedCycles)}`}
      </text>
      <text y={37}>
        {fault ?? `against ${unpipelinedCycles.toLocaleString('en')} with one iteration at a time`}
      </text>
      {keyed.map((stage) => (
        <g
          key={stage}
          className="peel-key"
          data-hue={stageHue(stage)}
          style={placedAt({
            x: Math.floor(stage / perColumn) * width,
            y: HEADLINE_HEIGHT + (stage % perColumn) * pitch,
          })}
        >
          <rect width={34} height={chip} rx={5} />
          <text className="peel-stage-name" x={17} y={chip / 2} fontSize={fontSize - 1}>
            S{stage}
          </text>
          <StageWords
            stage={stage}
            area={{ x: 43, y: chip / 2 - fontSize * 0.625, width: width - 50, height: 0 }}
            fontSize={fontSize}
            focusable
          />
        </g>
      ))}
    </g>
  );
}
