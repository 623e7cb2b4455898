import { TriangleAlert } from 'lucide-react';
import { useRef, type ReactElement } from 'react';
import { cyclesEach, type WhatIf, type WhatIfs } from '../../../wasm-free-core';
import { Hint } from '../common/hint';

interface WhatIfListProps {
  readonly whatIfs: WhatIfs | 'pending' | 'failed';
  onApply(whatIf: WhatIf): void;
}

const figure = (cycles: number): number => Number(cycles.toFixed(2));

const EFFECTS = { faster: 'Faster', same: 'No gain', slower: 'Slower' } as const;

function remarkOn(whatIfs: WhatIfListProps['whatIfs']): string | undefined {
  if (whatIfs === 'pending') return 'Compiling the alternatives…';
  if (whatIfs === 'failed') return 'The alternatives could not be compiled.';
  if (!whatIfs.complete) return 'The loop is too costly to try every change.';
  return whatIfs.offers.length === 0 ? 'No change that was tried makes a difference.' : undefined;
}

/** The heading sticks to the panel's foot while the list is out of sight, and leads to it. */
export function WhatIfList({ whatIfs, onApply }: WhatIfListProps): ReactElement {
  const list = useRef<HTMLUListElement>(null);
  const known = typeof whatIfs === 'object' ? whatIfs : undefined;
  const remark = remarkOn(whatIfs);
  return (
    <>
      <h3 className="what-if-head">
        <button onClick={() => list.current?.scrollIntoView({ block: 'nearest' })}>What if…</button>
        {known && <span>cycles per source iteration, against {figure(known.baseline)}</span>}
      </h3>
      <ul ref={list} className="what-ifs" aria-label="What if" aria-busy={whatIfs === 'pending'}>
        {known?.offers.map((whatIf) => (
          <li key={whatIf.text}>
            <Offer whatIf={whatIf} onClick={() => onApply(whatIf)} />
          </li>
        ))}
        {remark && <li className="why-ii-quiet">{remark}</li>}
      </ul>
    </>
  );
}

function Offer({ whatIf, onClick }: { readonly whatIf: WhatIf; readonly onClick: () => void }): ReactElement {
  const { text, ii, lanes, effect, warning } = whatIf;
  const details = (
    <>
      <strong>
        {EFFECTS[effect]}: {cyclesEach(ii, lanes)} an element
      </strong>
      Compiled this way, the loop has II {ii}
      {lanes > 1 && ` for ${lanes} elements`}. {warning} Click to apply it.
    </>
  );
  return (
    <Hint content={details}>
      <button data-effect={effect} onClick={onClick}>
        <span>
          {text} {warning && <TriangleAlert size={12} role="img" aria-label={warning} />}
        </span>
        <small>II {ii}</small> <b>{figure(ii / lanes)}</b>
      </button>
    </Hint>
  );
}
