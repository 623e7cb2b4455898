import { memo, type ReactElement } from 'react';
import type { Rect } from '../drawing/geometry';
import type { OperationRole } from '../drawing/operation-role';
import { stageHue } from '../stage-hue';
import { NODE_PADDING, STAGE_TAG_WIDTH } from './graph-shape';

interface GraphNodeProps {
  readonly id: string;
  readonly text: string;
  readonly fullText: string;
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

export const GraphNode = memo(function GraphNode(props: GraphNodeProps): ReactElement {
  const { id, text, fullText, rect, stage, role, selected, pointed, tabStop, emphasis, badge } = props;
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
      aria-label={[fullText, staged && `stage ${stage}`, badge].filter(Boolean).join(', ')}
      aria-pressed={selected}
      tabIndex={tabStop ? 0 : -1}
    >
      <rect width={rect.width} height={rect.height} rx={role === 'exit' ? rect.height / 2 : 5} />
      <text
        className="graph-node-text"
        x={NODE_PADDING}
        y={rect.height / 2}
        style={{ translate: staged || badge ? 0 : STAGE_TAG_WIDTH / 2 }}
      >
        {text}
      </text>
      {badge && <Badge text={badge} right={rect.width} middle={staged ? 0 : rect.height / 2} />}
      {staged && (
        <text className="graph-node-stage" x={rect.width - NODE_PADDING + 1} y={rect.height / 2}>
          S{stage}
        </text>
      )}
    </g>
  );
});
