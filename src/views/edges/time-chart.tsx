import { range, ticks } from 'd3-array';
import type { CSSProperties, ReactElement } from 'react';
import type { LoopViewProps } from '../view-props';
import { OperationBlock } from './operation-block';
import type { Stretch, TimeChartModel } from './time-chart-model';

const MAX_TICKS = 14;
const MAX_DRAWN_STRETCHES = 16;

const percent = (share: number): string => `${share * 100}%`;

function StretchParts({ count, text }: Stretch): ReactElement[] {
  if (count > MAX_DRAWN_STRETCHES) return [<span key="all">{`${count} × ${text}`}</span>];
  return range(count).map((part) => <span key={part}>{text}</span>);
}

/** Operations along an axis of cycles, each waiting for the one before. */
export function TimeChart({
  chart,
  ...view
}: LoopViewProps & { readonly chart: TimeChartModel }): ReactElement {
  const { lanes, bars, stretches, start, end } = chart;
  const x = (time: number): string => percent((time - start) / (end - start));
  const place = (lane: number, from: number, length: number): CSSProperties => ({
    top: `calc(${percent(lane / lanes.length)} + 2px)`,
    height: `calc(${percent(1 / lanes.length)} - 4px)`,
    left: x(from),
    width: x(start + length),
  });
  const spills = new Set(bars.map(({ lane }) => lane)).size === bars.length;
  const deadline = bars[bars.length - 1];
  return (
    <div className="time-chart" style={{ maxHeight: `calc(${lanes.length} * var(--lane) + var(--axis))` }}>
      <div className="time-chart-lanes">
        {lanes.map((name, lane) => (
          <span key={lane}>{name}</span>
        ))}
      </div>
      <div className="time-chart-plot" data-spills={spills || undefined}>
        {ticks(start, end, Math.min(end - start, MAX_TICKS))
          .filter((time) => Number.isInteger(time) && time < end)
          .map((time) => (
            <span key={time} className="time-chart-tick" style={{ left: x(time) }}>
              <span>{time}</span>
            </span>
          ))}
        {stretches.map((stretch) => (
          <div
            key={stretch.tone}
            className="time-chart-stretch"
            data-tone={stretch.tone}
            style={place(stretch.lane, stretch.start, stretch.length * stretch.count)}
          >
            <StretchParts {...stretch} />
          </div>
        ))}
        <span className="time-chart-deadline" style={{ left: x(deadline.start) }} />
        {stretches.map(({ tone, lane, verdict, length, count }) => {
          const from = Math.max(length * count, deadline.start);
          return (
            verdict && (
              <strong
                key={tone}
                className="time-chart-verdict"
                data-tone={tone}
                style={place(lane, from, end - from)}
              >
                {verdict}
              </strong>
            )
          );
        })}
        {bars.map(({ op, lane, start: from, length, note, waits }, index) =>
          op === undefined ? (
            <span
              key={index}
              className="operation-block"
              data-hue="none"
              title={note}
              style={place(lane, from, length)}
            />
          ) : (
            <OperationBlock
              key={index}
              {...view}
              op={op}
              note={note}
              look={waits ? 'waits' : undefined}
              style={place(lane, from, length)}
            />
          ),
        )}
      </div>
      <span className="time-chart-unit">cycle</span>
    </div>
  );
}
