import type { ReactElement } from 'react';

const TERMS = [100_000_000, 1, -100_000_000, 1];

interface Sum {
  readonly left: number;
  readonly right: number;
  readonly result: number;
}

const add = (left: number, right: number): Sum => ({ left, right, result: Math.fround(left + right) });

function inOrder([a, b, c, d]: readonly number[]): Sum[] {
  const first = add(a, b);
  const second = add(first.result, c);
  return [first, second, add(second.result, d)];
}

function inHalves([a, b, c, d]: readonly number[]): Sum[] {
  const [even, odd] = [add(a, c), add(b, d)];
  return [even, odd, add(even.result, odd.result)];
}

const text = (value: number): string => value.toLocaleString('en').replace('-', '−');

/** The same four floats, added as the source says and as a vector unit would. */
export function Rounding(): ReactElement {
  const ways = [
    ['One after another', inOrder(TERMS)],
    ['Across lanes, in pairs', inHalves(TERMS)],
  ] as const;
  return (
    <div className="vector-view" role="group" aria-label="Two orders of one sum" tabIndex={0}>
      <table className="vector-rounding">
        <caption>
          Adding four floats: <code>{TERMS.map(text).join('; ')}</code>
        </caption>
        <tbody>
          {ways.map(([way, sums]) => (
            <tr key={way}>
              <th scope="row">{way}</th>
              {sums.map(({ left, right, result }, index) => (
                <td key={index} data-rounded={left + right !== result}>
                  {text(left)} {right < 0 ? '−' : '+'} {text(Math.abs(right))}
                  <b>
                    {left + right === result ? '=' : 'rounds to'} {text(result)}
                  </b>
                </td>
              ))}
            </tr>
          ))}
        </tbody>
      </table>
    </div>
  );
}
