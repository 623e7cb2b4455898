import { line } from 'd3-shape';
import type { ReactElement } from 'react';
import { counted, cycleFormula, type RunShape } from '../../../wasm-free-core';
import { useBoxSize } from '../drawing/use-box-size';
import { breakEven } from './break-even';
import { layOutPlot, pointAt, type PlotLayout, type PlotPoint } from './plot-layout';

interface PlotProps {
  readonly shape: RunShape;
  readonly trips: number;
}

const LOOPS = ['plain', 'pipelined'] as const;
const NAMES = { plain: 'unpipelined', pipelined: 'pipelined' };
const MOST_DOTS = 64;

function Axes({ x, y }: PlotLayout): ReactElement {
  const [left, right] = x.range();
  const [bottom, top] = y.range();
  return (
    <g className="plot-axes">
      {y.ticks(4).map((cycles) => (
        <g key={cycles} transform={`translate(0 ${y(cycles)})`}>
          <line x1={left} x2={right} />
          <text x={left - 8} dy="0.35em" textAnchor="end">
            {cycles.toLocaleString('en')}
          </text>
        </g>
      ))}
      {x.ticks(12).map((trips) => (
        <text key={trips} x={x(trips)} y={bottom + 16} textAnchor="middle">
          {trips}
        </text>
      ))}
      <text x={left - 8} y={top - 12} textAnchor="end">
        cycles
      </text>
      <text x={right + 18} y={bottom + 16}>
        trip count n
      </text>
    </g>
  );
}

function Lines({ x, y, points, names }: PlotLayout): ReactElement[] {
  return LOOPS.map((loop) => {
    const path = line<PlotPoint>(
      ({ trips }) => x(trips),
      (point) => y(point[loop]),
    );
    return (
      <g key={loop} className="plot-loop" data-loop={loop}>
        <path d={path(points) ?? undefined} />
        {points.length <= MOST_DOTS &&
          points.map((point) => <circle key={point.trips} cx={x(point.trips)} cy={y(point[loop])} r={2} />)}
        <text x={x(points.length) + 10} y={names[loop]} dy="0.35em">
          {NAMES[loop]}
        </text>
      </g>
    );
  });
}

/** Cycles against the trip count, for the pipelined loop and the unpipelined one. */
export function CyclePlot({ shape, trips }: PlotProps): ReactElement {
  const [ref, box] = useBoxSize();
  const even = breakEven(shape);
  const layout = layOutPlot(shape, trips, even, box);
  const { x, y } = layout;
  const [bottom, top] = y.range();
  const chosen = pointAt(shape, trips);
  const verdict =
    even === undefined
      ? 'the pipeline never wins'
      : even === 1
        ? 'the pipeline always wins'
        : `break-even: faster from n = ${even}`;
  return (
    <div className="run-plot">
      <div ref={ref}>
        {box.width > 0 && (
          <svg {...box} role="img" aria-label={`Cycles against the trip count: ${verdict}`}>
            {even !== undefined && (
              <rect
                className="plot-won"
                x={x(even)}
                y={top}
                width={x.range()[1] - x(even)}
                height={bottom - top}
              />
            )}
            <Axes {...layout} />
            <g className="plot-even" data-never={even === undefined || undefined}>
              {even !== undefined && <line x1={x(even)} x2={x(even)} y1={top - 18} y2={bottom} />}
              <text x={x(even ?? 0) + 6} y={top - 8}>
                {verdict}
              </text>
            </g>
            <line className="plot-chosen" x1={x(trips)} x2={x(trips)} y1={top} y2={bottom} />
            <Lines {...layout} />
            {LOOPS.map((loop) => (
              <g key={loop} className="plot-loop" data-loop={loop}>
                <circle cx={x(trips)} cy={y(chosen[loop])} r={5} />
              </g>
            ))}
          </svg>
        )}
      </div>
      <dl>
        {LOOPS.map((loop) => (
          <div key={loop} className="plot-loop" data-loop={loop}>
            <dt>
              {NAMES[loop]}, n = {trips}
            </dt>
            <dd>
              <b>{counted(chosen[loop], 'cycle')}</b>
              <code>{loop === 'plain' ? `${shape.plainCycles} * n` : cycleFormula(shape)}</code>
              {loop === 'pipelined' && shape.stages > 1 && shape.style !== 'kernel-only' && (
                <small>once n reaches the kernel</small>
              )}
            </dd>
          </div>
        ))}
      </dl>
    </div>
  );
}
