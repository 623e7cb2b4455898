import type { ReactElement } from 'react';
import { clamp } from '../../drawing/geometry';
import { shortened } from '../../drawing/wording';
import { stageHue } from '../../stage-hue';
import { cardRect, middleOf, type BlockLayout, type BlocksInput, type PlacedBlock } from './block-layout';
import { TWO_LINE_CARD, ZOOM_BUTTONS_WIDTH } from './block-metrics';
import { priceOf, subjectOf, type HopTrail } from './block-notes';
import { placedAt } from '../svg-attributes';

interface CaptionProps {
  readonly layout: BlockLayout;
  readonly input: BlocksInput;
}

const PHASES = [
  ['loop', 'one whole iteration in each pass'],
  ['prolog', 'fill the pipeline'],
  ['kernel', 'repeat'],
  ['epilog', 'drain the pipeline'],
] as const;

/** What each part of the pipeline is for. They stand where the short trips will be. */
export function PhaseCaptions({ layout, input }: CaptionProps): ReactElement {
  const y = layout.metrics.top - 9;
  const lone = input.stages === 1 ? 'one stage: nothing to peel' : 'a different iteration in each stage';
  return (
    <g className="peel-phases">
      {PHASES.map(([role, caption]) => {
        const blocks = layout.blocks.filter(
          ({ block, presence }) => block.role === role && presence === 'real',
        );
        if (blocks.length === 0) return undefined;
        const [first, last] = [blocks[0], blocks[blocks.length - 1]];
        const [left, right] = [first.x + 2, last.x + last.width - 2];
        const isLone = role === 'kernel' && first.faceWidth > layout.metrics.blockWidth;
        return (
          <g key={`${role} ${left} ${right}`} className="peel-appears">
            <path d={`M${left} ${y + 4}v-4H${right}v4`} />
            <text x={(left + right) / 2} y={y - 10}>
              {isLone ? lone : caption}
            </text>
          </g>
        );
      })}
    </g>
  );
}

/** How near each epilog is to the goal of the moves. It stands in the row of stage 0, which no epilog holds. */
export function EpilogCaptions({ layout, input: { move } }: CaptionProps): ReactElement[] {
  const isUnderArrow = (index: number): boolean =>
    !!move?.hops.some(({ copy, from, to }) => copy.stage === 1 && (index === from || index === to));
  const showsDropped = ({ key }: PlacedBlock): boolean =>
    layout.cards.some(({ home, state }) => home === key && state === 'dropped');
  return layout.blocks
    .filter(
      (placed) =>
        placed.block.role === 'epilog' && !isUnderArrow(placed.block.index) && !showsDropped(placed),
    )
    .map((placed) => {
      const { y, height } = cardRect(placed, 0, layout.metrics);
      const iterations = new Set(placed.block.windows.flat().map(({ age }) => age)).size;
      const isWide = height >= TWO_LINE_CARD && placed.faceWidth > 104;
      return (
        <text
          key={placed.key}
          className="peel-epilog-caption"
          style={placedAt({ x: middleOf(placed), y: y + height / 2 })}
        >
          {iterations === 1 ? 'one iteration' : `${isWide ? 'mixes ' : ''}${iterations} iterations`}
        </text>
      );
    });
}

export function Trail({
  trail: { stage, ghost, passed, arrow },
}: {
  readonly trail: HopTrail;
}): ReactElement {
  return (
    <g className="peel-trail peel-appears" data-hue={stageHue(stage)}>
      <rect className="peel-passed" {...passed} rx={7} />
      <rect className="peel-ghost" {...ghost} rx={5} />
      <text x={ghost.x + ghost.width / 2} y={ghost.y + ghost.height / 2}>
        {ghost.width > 92 ? 'passed: older ↓' : 'older ↓'}
      </text>
      <path d={arrow} />
    </g>
  );
}

/** Of the footnote's font, on average. */
const CHARACTER = 5.9;
/** The kernel's back edge hangs in the middle of the footnote's strip, and reaches this far to each side. */
const BACK_EDGE = 48;

/** Below the action: what went wrong in the run on show, or else what the step costs. */
export function Footnote({
  layout,
  input,
  observed,
}: CaptionProps & { readonly observed?: string }): ReactElement {
  const subject = subjectOf(layout, input);
  const right = layout.width - ZOOM_BUTTONS_WIDTH;
  const { top, blockHeight } = layout.metrics;
  const y = (top + blockHeight + layout.height) / 2 + 1;
  const last = subject[subject.length - 1];
  const isLeft = last.x < layout.body.x;
  const room = (isLeft ? middleOf(layout.body) : right - middleOf(layout.body)) - BACK_EDGE;
  if (observed && !input.move)
    return (
      <text className="peel-footnote peel-appears" data-wrong x={Math.min(last.x + last.width, right)} y={y}>
        ✗ {shortened(observed, Math.floor(room / 5.6))}
      </text>
    );
  const { phis, drain, isDearer } = priceOf(input, room / CHARACTER - 3);
  const half = ([phis, drain].join('   ').length * CHARACTER) / 2;
  const clear = middleOf(layout.body) + (isLeft ? -1 : 1) * (half + BACK_EDGE);
  const middle = (middleOf(subject[0]) + middleOf(last)) / 2;
  const x = isLeft ? Math.min(middle, clear) : Math.max(middle, clear);
  return (
    <text key={input.step.key} className="peel-footnote peel-appears" x={clamp(x, half, right - half)} y={y}>
      {drain && <tspan data-dearer={isDearer || undefined}>{drain}</tspan>}
      {drain && phis && '  ·  '}
      {phis}
    </text>
  );
}
