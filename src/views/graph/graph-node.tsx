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
}

export const GraphNode = memo(function GraphNode(props: GraphNodeProps): ReactElement {
  const { id, text, fullText, rect, stage, role, selected, pointed, tabStop } = props;
  const staged = stage !== undefined;
  return (
    <g
      className="graph-node"
      style={{ translate: `${rect.x}px ${rect.y}px` }}
      data-op={id}
      data-hue={stageHue(stage)}
      data-role={role}
      data-marked={selected || pointed || undefined}
      role="button"
      aria-label={staged ? `${fullText}, stage ${stage}` : fullText}
      aria-pressed={selected}
      tabIndex={tabStop ? 0 : -1}
    >
      <rect width={rect.width} height={rect.height} rx={role === 'exit' ? rect.height / 2 : 5} />
      <text
        className="graph-node-text"
        x={NODE_PADDING}
        y={rect.height / 2}
        style={{ translate: staged ? 0 : STAGE_TAG_WIDTH / 2 }}
      >
        {text}
      </text>
      {staged && (
        <text className="graph-node-stage" x={rect.width - NODE_PADDING + 1} y={rect.height / 2}>
          S{stage}
        </text>
      )}
    </g>
  );
});
