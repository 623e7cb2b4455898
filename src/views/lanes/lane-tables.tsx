import type { ReactElement } from 'react';
import type { Span } from '../../../wasm-free-core';
import { type LaneRow, type PassRow, passRows, tripsOf } from '../../story/passes/lane-rows';
import { type FormScene, vectorWork } from '../../story/passes/tail-predication';
import { stageHue } from '../stage-hue';
import { LaneStrip } from './lane-strip';

interface MaskTableProps {
  readonly side: 'before' | 'after';
  readonly label: string;
  /** What the mask is made from, and the test that each lane makes. */
  readonly input: string;
  readonly test: string;
  readonly lanes: number;
  readonly rows: readonly LaneRow[];
}

/** A row for each iteration. */
export function MaskTable({ side, label, input, test, lanes, rows }: MaskTableProps): ReactElement {
  const isBefore = side === 'before';
  return (
    <table className="lane-table" aria-label={label} data-side={side}>
      <thead>
        <tr>
          {isBefore && <th>iteration</th>}
          <th>
            <code>{input}</code>
          </th>
          <th className="lane-column">
            <b>{label}</b> <code>{test}</code>
          </th>
        </tr>
      </thead>
      <tbody>
        {rows.map(({ iteration, index, left, before, after }, row) => (
          <tr key={iteration} data-skips={(row > 0 && iteration > rows[row - 1].iteration + 1) || undefined}>
            {isBefore && <th scope="row">{iteration}</th>}
            <td className="lane-count">{isBefore ? index : String(left).replace('-', '−')}</td>
            <td>
              <LaneStrip
                lanes={lanes}
                on={isBefore ? before : after}
                right={before}
                first={isBefore ? index : 0}
              />
            </td>
          </tr>
        ))}
      </tbody>
    </table>
  );
}

interface PassTableProps {
  readonly scene: FormScene;
  readonly elements: number;
  pointAt(span: Span | undefined): void;
}

const FIGURE_SPACE = '\u2007';

const blockName = ({ block, number }: PassRow): string =>
  block === 'kernel' ? 'Kernel' : `${block === 'prolog' ? 'Prolog' : 'Epilog'} ${number}`;

/** A row for each block that runs, and a column for each stage, with the mask that its operations need there. */
export function PassTable({
  scene: { form, walk, stages, labels },
  elements,
  pointAt,
}: PassTableProps): ReactElement {
  const rows = passRows(walk, elements, stages);
  const digits = String(tripsOf(walk, elements) - 1).length;
  const columns = Array.from({ length: stages }, (_, stage) =>
    vectorWork(form)
      .filter((each) => each.stage === stage)
      .map(({ op }) => labels[op]),
  );
  return (
    <table className="lane-table lane-passes" aria-label="Masks in each pass" data-form={form.form}>
      <thead>
        <tr>
          <td />
          {columns.map((operations, stage) => {
            const text = operations.map((label) => label.text).join(', ') || 'no vector work';
            return (
              <th
                key={stage}
                className="lane-column"
                data-hue={stageHue(stage)}
                title={text}
                onPointerEnter={() => pointAt(operations.at(0)?.spans[0])}
                onPointerLeave={() => pointAt(undefined)}
              >
                <b>Stage {stage}</b> <code>{text}</code>
              </th>
            );
          })}
        </tr>
      </thead>
      <tbody>
        {rows.map((row, place) => (
          <tr
            key={`${row.block} ${row.number}`}
            data-last={row.lastOfKernel || undefined}
            data-skips={
              (row.block === 'kernel' && row.number > 0 && row.number > rows[place - 1].number + 1) ||
              undefined
            }
          >
            <th scope="row">{blockName(row)}</th>
            {row.work.map((work, stage) => (
              <td key={stage}>
                {work && (
                  <span className="lane-work">
                    <small>iteration {String(work.iteration).padStart(digits, FIGURE_SPACE)}</small>
                    {columns[stage].length > 0 && (
                      <LaneStrip lanes={form.lanes} on={work.after} hue={stageHue(stage)} />
                    )}
                  </span>
                )}
              </td>
            ))}
          </tr>
        ))}
      </tbody>
    </table>
  );
}
