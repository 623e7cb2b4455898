import { memo, type ReactElement } from 'react';
import type { Rect } from '../drawing/geometry';
import type { OperationRole } from '../drawing/operation-role';
import { stageHue } from '../stage-hue';
import { NODE_HEIGHT, NODE_PADDING, STAGE_TAG_WIDTH } from './graph-shape';
import { PIN_ICON_WIDTH, type NodeMarks } from './node-marks';
import { ReservationGrid } from './reservation-grid';

interface GraphNodeProps {
  readonly id: string;
  readonly text: string;
  readonly fullText: string;
  readonly marks?: NodeMarks;
  readonly rect: Rect;
  /** Absent before there is a schedule. */
  readonly stage?: number;
  readonly role?: OperationRole;
  readonly selected: boolean;
  readonly pointed: boolean;
  readonly tabStop: boolean;
  /** Its part in the current step. */
  readonly emphasis?: 'lit' | 'dimmed';
  readonly badge?: string;
  /** Far out of view, it is only a box, which the keyboard and a screen reader can still reach. */
  readonly isFar?: boolean;
}

const BADGE = { height: 16, padding: 3, characterWidth: 6.6, inset: 3, maxInside: 24 };

/** It takes the room that is kept for the stage, and a long one juts out of the node rather than cover its text. */
function Badge({ text, right, middle }: { text: string; right: number; middle: number }): ReactElement {
  const width = Math.max(BADGE.height, text.length * BADGE.characterWidth + 2 * BADGE.padding);
  const x = right - BADGE.inset - Math.min(width, BADGE.maxInside);
  return (
    <g className="graph-badge">
      <rect x={x} y={middle - BADGE.height / 2} width={width} height={BADGE.height} rx={BADGE.height / 2} />
      <text x={x + width / 2} y={middle}>
        {text}
      </text>
    </g>
  );
}

/** A drawing pin, upright about the origin. */
const PIN_PATH = 'M-2 -4.5h4l-0.5 3.5l2 2h-7l2 -2zM0 1v4';

function Pin({ text, x }: { text: string; x: number }): ReactElement {
  return (
    <g className="graph-pin" transform={`translate(${x} ${NODE_HEIGHT / 2})`}>
      <path d={PIN_PATH} transform={`translate(${PIN_ICON_WIDTH} 0) rotate(35)`} />
      <text x={PIN_ICON_WIDTH + 6}>{text}</text>
    </g>
  );
}

function Face({ text, marks, rect, stage, badge }: GraphNodeProps): ReactElement {
  const { pin, grid } = marks ?? {};
  const staged = stage !== undefined;
  return (
    <>
      <text
        className="graph-node-text"
        x={NODE_PADDING}
        y={NODE_HEIGHT / 2}
        style={{ translate: staged || badge || pin ? undefined : STAGE_TAG_WIDTH / 2 }}
      >
        {text}
      </text>
      {pin && <Pin text={pin.text} x={rect.width - NODE_PADDING - STAGE_TAG_WIDTH - pin.width} />}
      {grid && <ReservationGrid grid={grid} x={(rect.width - grid.width) / 2} y={NODE_HEIGHT - 2} />}
      {badge && <Badge text={badge} right={rect.width} middle={staged ? 0 : NODE_HEIGHT / 2} />}
      {staged && (
        <text className="graph-node-stage" x={rect.width - NODE_PADDING + 1} y={NODE_HEIGHT / 2}>
          S{stage}
        </text>
      )}
    </>
  );
}

export const GraphNode = memo(function GraphNode(props: GraphNodeProps): ReactElement {
  const { id, fullText, rect, stage, role, selected, pointed, tabStop, emphasis, badge, isFar } = props;
  const { spoken = [] } = props.marks ?? {};
  const staged = stage !== undefined;
  return (
    <g
      className="graph-node"
      style={{ translate: `${rect.x}px ${rect.y}px` }}
      data-op={id}
      data-hue={stageHue(stage)}
      data-role={role}
      data-emphasis={emphasis}
      data-marked={selected || pointed || undefined}
      role="button"
      aria-label={[fullText, staged && `stage ${stage}`, badge, ...spoken].filter(Boolean).join(', ')}
      aria-pressed={selected}
      tabIndex={tabStop ? 0 : -1}
    >
      <rect width={rect.width} height={rect.height} rx={role === 'exit' ? NODE_HEIGHT / 2 : 5} />
      {!isFar && <Face {...props} />}
    </g>
  );
});
