import { range, sort } from 'd3-array';
import type { ReactElement } from 'react';
import type { Bounds } from '../../../wasm-free-core';
import { Term } from '../common/term';

const MAX_UNBROKEN = 10;

/** The IIs around each bound. `undefined` stands for those left out. */
function candidates({ resMii, recMii }: Bounds): (number | undefined)[] {
  const least = Math.max(resMii, recMii);
  if (least <= MAX_UNBROKEN) return range(1, Math.max(least + 3, 7));
  const kept = sort(
    new Set([1, ...[resMii, recMii].flatMap((bound) => range(Math.max(bound - 2, 1), bound + 2))]),
  );
  return kept.flatMap((ii, place) => (place > 0 && kept[place - 1] < ii - 1 ? [undefined, ii] : [ii]));
}

/** Each bound strikes out the IIs below it, and the first that is left is where to start. */
export function GreaterBound({ bounds }: { readonly bounds: Bounds }): ReactElement {
  const least = Math.max(bounds.resMii, bounds.recMii);
  const iis = candidates(bounds);
  const rows = [
    { term: 'resMii', who: 'The units', name: 'ResMII' },
    { term: 'recMii', who: 'The recurrences', name: 'RecMII' },
  ] as const;
  return (
    <table className="greater-bound" aria-label="The IIs that each bound allows">
      <thead>
        <tr>
          <th>II</th>
          {iis.map((ii, place) => (
            <th key={place} data-least={ii === least || undefined}>
              {ii ?? '…'}
            </th>
          ))}
        </tr>
      </thead>
      <tbody>
        {rows.map(({ term, who, name }) => (
          <tr key={term}>
            <th scope="row">
              {who}: <Term name={term}>{name}</Term> = {bounds[term]}
            </th>
            {iis.map((ii, place) =>
              ii === undefined ? (
                <td key={place} />
              ) : (
                <td
                  key={place}
                  data-tone={ii < bounds[term] ? 'short' : 'enough'}
                  data-least={ii === least || undefined}
                >
                  {ii < bounds[term] ? 'no' : 'yes'}
                </td>
              ),
            )}
          </tr>
        ))}
      </tbody>
    </table>
  );
}
