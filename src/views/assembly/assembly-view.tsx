import { useEffect, useMemo, useRef, type CSSProperties, type ReactElement } from 'react';
import { type AssemblyLine, counted, stageOf } from '../../../wasm-free-core';
import type { AssemblyScene } from '../../story/assembly-chapter';
import { useOperations } from '../drawing/use-operations';
import { stageHue } from '../stage-hue';
import type { SceneProps } from '../view-props';
import { CopyButton } from './copy-button';
import { linkedLine } from './linked-line';
import './assembly.css';

const SHOWN_CYCLES = 240;
const SHOWN_INVARIANTS = 24;
const ROLE_WORDS = { copy: 'a copy between registers', 'loop-end': 'the end of the loop' } as const;

/** The large panel of the Assembly chapter: the kernel, cycle by cycle. */
export function AssemblyView(props: SceneProps<AssemblyScene>): ReactElement {
  const { loop, scene } = props;
  const { cycles, unroll, packets, invariants, registers, kernel } = scene.assembly;
  const shown = useMemo(() => cycles.slice(0, SHOWN_CYCLES), [cycles]);
  const firstLines = useMemo(() => {
    const found = new Map<number, AssemblyLine>();
    for (const line of shown.flatMap(({ lines }) => lines))
      if (line.op !== undefined && !found.has(line.op)) found.set(line.op, line);
    return found;
  }, [shown]);
  const operations = useOperations(props, [...firstLines.keys()], true);
  const { handlers, card } = operations;

  const list = useRef<HTMLOListElement>(null);
  useEffect(() => {
    const first = list.current?.querySelector<HTMLElement>(`[data-copy="${scene.copy}"]`);
    list.current?.scrollTo({ top: first?.offsetTop ?? 0 });
  }, [scene.copy]);

  const lineOf = (line: AssemblyLine, key: number): ReactElement => {
    const { text, op, role } = line;
    const stage = op === undefined ? undefined : stageOf(loop.schedule, op);
    const linked = op !== undefined && linkedLine(loop, operations, op, firstLines.get(op) === line);
    return (
      <div key={key} className="assembly-line" data-hue={stageHue(stage)} {...linked}>
        <code>{text}</code>
        <span className="assembly-stage">{stage !== undefined && `stage ${stage}`}</span>
        <span className="assembly-words">
          {role ? ROLE_WORDS[role] : op !== undefined && loop.labels[op].text}
        </span>
      </div>
    );
  };

  return (
    <div className="assembly-view">
      <ol ref={list} className="assembly-cycles" aria-label="The kernel, cycle by cycle" {...handlers}>
        {shown.map(({ copy, row, lines }, index) => (
          <li
            key={index}
            data-copy={copy}
            data-current={copy === scene.copy || undefined}
            style={{ '--lines': lines.length || 1 } as CSSProperties}
          >
            <span className="assembly-when">{`${unroll > 1 ? `copy ${copy}, ` : ''}row ${row}`}</span>
            <div className="assembly-lines" data-packet={packets || undefined}>
              {lines.length > 0 ? lines.map(lineOf) : <span className="assembly-idle">nothing issues</span>}
            </div>
          </li>
        ))}
        {cycles.length > shown.length && (
          <li className="assembly-idle">
            Copy the kernel to see {counted(cycles.length - shown.length, 'more cycle')}.
          </li>
        )}
      </ol>
      <aside className="assembly-side">
        <CopyButton text={kernel} label="Copy the kernel" />
        <p>Registers: {registers.map(({ file, used }) => `${used}\u00a0${file}`).join(', ')}</p>
        {invariants.length > 0 && <p>Set before the loop:</p>}
        <ul>
          {invariants.slice(0, SHOWN_INVARIANTS).map(({ register, holds }) => (
            <li key={register}>
              <code>{register}</code> = {holds}
            </li>
          ))}
          {invariants.length > SHOWN_INVARIANTS && <li>and {invariants.length - SHOWN_INVARIANTS} more</li>}
        </ul>
      </aside>
      {card}
    </div>
  );
}
