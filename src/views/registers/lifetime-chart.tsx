import { useMemo, type CSSProperties, type ReactElement } from 'react';
import { counted, type FilePressure } from '../../../wasm-free-core';
import type { RegistersScene } from '../../story/registers-chapter';
import { markingHandlers } from '../common/marking-handlers';
import { stageHue } from '../stage-hue';
import type { SceneProps } from '../view-props';
import { barsOf, MAX_LAPS, ticksOf, type Bar } from './lifetime-bars';

type Props = SceneProps<RegistersScene>;

/** How many cycles the track spans, and whether they are the kernel's rows. */
interface Axis {
  readonly cycles: number;
  readonly folded: boolean;
}

const across = (from: number, length: number, { cycles }: Axis): CSSProperties => ({
  left: `${(100 * from) / cycles}%`,
  width: `${(100 * length) / cycles}%`,
});

function BarRow({
  bar,
  axis,
  loop,
  marking,
  scene,
}: Props & { readonly bar: Bar; readonly axis: Axis }): ReactElement {
  const { ii } = loop.schedule;
  const { op, file, width } = loop.registers.use.values[bar.value];
  const [name, length] = [loop.registers.names[bar.value], bar.dies - bar.born];
  const id = op === undefined ? undefined : loop.problem.ops[op].id;
  const collides = scene.phase === 'outlive' && bar.laps > 1;
  const lines = axis.folded ? Math.min(bar.laps, MAX_LAPS) : collides ? 2 : 1;
  const held = `${counted(bar.laps * width, `${loop.registers.files[file].name} register`)}`;
  const description = `${name}: from cycle ${bar.born} to cycle ${bar.dies}, in up to ${held}.`;
  return (
    <button
      className="lifetime-row"
      style={{ '--lines': lines } as CSSProperties}
      title={description}
      aria-label={description}
      aria-pressed={id !== undefined && marking.selected === id}
      data-op={id}
      data-roving
      data-pointed={(id !== undefined && marking.pointed === id) || undefined}
      data-dimmed={(scene.phase === 'outlive' && !collides) || undefined}
      {...markingHandlers(marking, id)}
    >
      <span className="lifetime-name">{name}</span>
      <span className="lifetime-track">
        {bar.pieces.map(({ from, length: cycles, stage, lap }) => (
          <span
            key={from}
            className="lifetime-piece"
            data-hue={stageHue(stage)}
            data-collides={(collides && lap > 0) || undefined}
            style={
              {
                ...across(axis.folded ? from % ii : from, cycles, axis),
                '--lap': axis.folded ? lap : 0,
              } as CSSProperties
            }
          />
        ))}
        {collides && <span className="lifetime-next" style={across(bar.born + ii, length, axis)} />}
      </span>
      <span className="lifetime-note" data-over={collides || undefined}>
        {axis.folded
          ? held.replace(/ registers?$/, '')
          : collides
            ? `${length} > II`
            : counted(length, 'cycle')}
      </span>
    </button>
  );
}

function Totals({
  file,
  axis,
  marked,
}: {
  readonly file: FilePressure;
  readonly axis: Axis;
  readonly marked: boolean;
}): ReactElement {
  return (
    <div className="lifetime-row">
      <span className="lifetime-name">{file.name} registers live</span>
      <span className="lifetime-track">
        {ticksOf(axis.cycles).map(({ from, length }) => {
          const live = Math.max(...file.rows.slice(from, from + length));
          return (
            <span
              key={from}
              className="lifetime-total"
              style={across(from, length, axis)}
              data-most={(marked && live === file.maxLive) || undefined}
            >
              {live}
            </span>
          );
        })}
      </span>
      <span className="lifetime-note">{marked && `MaxLive ${file.maxLive}`}</span>
    </div>
  );
}

function Invariants({
  loop,
  file,
}: Pick<Props, 'loop'> & { readonly file: number }): ReactElement | undefined {
  const { use, names, files } = loop.registers;
  const own = [...use.values.entries()].filter(([, each]) => each.kind === 'invariant' && each.file === file);
  if (own.length === 0) return undefined;
  const listed = own.map(([value]) => names[value]).join(', ');
  return (
    <div className="lifetime-row" title={`Set before the loop, and held throughout: ${listed}`}>
      <span className="lifetime-name">{listed}</span>
      <span className="lifetime-track">
        <span className="lifetime-piece" data-hue={stageHue(undefined)} data-invariant />
      </span>
      <span className="lifetime-note">
        {own.reduce((sum, [, { width }]) => sum + width, 0)} {files[file].name}
      </span>
    </div>
  );
}

/** A bar for each value: against the cycles of its iteration, or folded into the rows of the kernel. */
export function LifetimeChart(props: Props): ReactElement {
  const { loop, scene } = props;
  const { ii } = loop.schedule;
  const { bars, hidden } = useMemo(() => barsOf(loop), [loop]);
  const folded = scene.phase !== 'lifetimes' && scene.phase !== 'outlive';
  const last = Math.max(ii, ...bars.map(({ dies, laps }) => dies + (laps > 1 ? ii : 0)));
  const axis = { folded, cycles: folded ? ii : last };
  // A last run that is shorter than the others has no room for its label.
  const ticks = ticksOf(axis.cycles).filter(({ length }, _, [first]) => length === first.length);
  const period = {
    '--period': `${(100 * (folded ? ticksOf(ii)[0].length : ii)) / axis.cycles}%`,
  } as CSSProperties;
  return (
    <div
      className="lifetime-chart"
      role="group"
      aria-label="The lifetimes of the values"
      tabIndex={0}
      style={period}
    >
      <div className="lifetime-row lifetime-axis">
        <span className="lifetime-name">{folded ? 'row of the kernel' : 'cycle'}</span>
        <span className="lifetime-track">
          {ticks.map(({ from, length }) => (
            <span key={from} className="lifetime-tick" style={across(from, length, axis)}>
              {from}
            </span>
          ))}
        </span>
        <span className="lifetime-note">{folded ? 'takes up to' : 'lives'}</span>
      </div>
      {bars.map((bar) => (
        <BarRow key={bar.value} {...props} bar={bar} axis={axis} />
      ))}
      {loop.registers.files.map((_, file) => (
        <Invariants key={file} loop={loop} file={file} />
      ))}
      {hidden > 0 && (
        <p className="lifetime-more">
          Not drawn, but counted: {counted(hidden, 'value')} with shorter lives.
        </p>
      )}
      {bars.some(({ laps }) => laps > MAX_LAPS) && (
        <p className="lifetime-more">Only the first {MAX_LAPS} laps of a bar are drawn. All are counted.</p>
      )}
      {folded && (
        <div className="lifetime-totals">
          {loop.registers.files.map(
            (file, index) =>
              file.maxLive > 0 && (
                <Totals key={index} file={file} axis={axis} marked={scene.phase !== 'fold'} />
              ),
          )}
        </div>
      )}
    </div>
  );
}
