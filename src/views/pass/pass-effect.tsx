import type { ReactElement } from 'react';
import type { LoopFigures, PassEffect } from '../../../wasm-free-core';
import { asSentence } from '../../story/words';
import { Glossed } from '../common/term';

type Scheduled = Exclude<LoopFigures, { declined: string }>;

const ROWS: readonly { name: string; value(figures: Scheduled): number; whenWidened?: boolean }[] = [
  { name: 'II', value: ({ ii }) => ii },
  {
    name: 'cycles an element',
    value: ({ ii, lanes = 1 }) => Number((ii / lanes).toFixed(2)),
    whenWidened: true,
  },
  { name: 'operations', value: ({ operations }) => operations },
];

/** The loop without the pass and with it. Both were really compiled. */
export function PassEffectTable({ effect }: { readonly effect: PassEffect }): ReactElement {
  const sides = [effect.without, effect.with].map((side) => ('declined' in side ? undefined : side));
  const rows = ROWS.filter(({ whenWidened }) => !whenWidened || sides[0]?.lanes !== sides[1]?.lanes);
  const refusal = [effect.without, effect.with].find((side) => 'declined' in side);
  return (
    <div className="pass-effect">
      <table aria-label="Effect on this loop">
        <thead>
          <tr>
            <td />
            <th scope="col">without it</th>
            <th scope="col">with it</th>
          </tr>
        </thead>
        <tbody>
          {rows.map(({ name, value }) => {
            const [before, after] = sides.map((side) => side && value(side));
            const trend = before === undefined || after === undefined ? 0 : Math.sign(after - before);
            return (
              <tr key={name}>
                <th scope="row">
                  <Glossed>{name}</Glossed>
                </th>
                <td>{before ?? 'declined'}</td>
                <td data-trend={trend}>{after ?? 'declined'}</td>
              </tr>
            );
          })}
        </tbody>
      </table>
      {refusal && sides[1] && <p>Without it: {asSentence(refusal.declined)}</p>}
    </div>
  );
}
