import { range } from 'd3-array';
import { Check, X } from 'lucide-react';
import { useMemo, type ReactElement } from 'react';
import type { PassCheck, PassEffect, PassRecord } from '../../../wasm-free-core';
import { CHECK_NAMES } from '../../story/passes/pass-names';
import { asSentence } from '../../story/words';
import type { PassCode } from '../../worker/engine-messages';
import { Placeholder } from '../common/placeholder';
import { diffLines, type DiffLine } from './diff-lines';
import { PassEffectTable } from './pass-effect';
import { PassRemarks, type SourceLinks } from './pass-remarks';
import './pass.css';

const TAGS = { added: 'ins', removed: 'del', same: 'span', skipped: 'span' } as const;
const LINES_IN_A_PART = 60;

interface PassViewProps {
  readonly pass: PassRecord;
  readonly code?: PassCode;
  readonly effect?: PassEffect;
  readonly links: SourceLinks;
}

/** The browser lays out only the parts near the window, and still finds text in the others. */
function DiffPart({ lines }: { readonly lines: readonly DiffLine[] }): ReactElement {
  return (
    <span className="pass-diff-part" style={{ containIntrinsicBlockSize: `auto ${lines.length}lh` }}>
      {lines.map(({ change, text }, index) => {
        const Tag = TAGS[change];
        return (
          <Tag key={index} data-change={change}>
            {text}
          </Tag>
        );
      })}
    </span>
  );
}

function Diff({ code }: { readonly code?: PassCode }): ReactElement {
  const lines = useMemo(() => (code ? diffLines(code.before, code.after) : []), [code]);
  return (
    <pre className="pass-diff" role="group" aria-label="Changes to the code" tabIndex={0}>
      {range(0, lines.length, LINES_IN_A_PART).map((first) => (
        <DiffPart key={first} lines={lines.slice(first, first + LINES_IN_A_PART)} />
      ))}
    </pre>
  );
}

function Verdict({ check: { failed, message } }: { readonly check: PassCheck }): ReactElement {
  const Icon = failed ? X : Check;
  return (
    <p className="pass-check" data-failed={failed}>
      <strong>
        <Icon size={14} strokeWidth={3} />{' '}
        {failed ? `${CHECK_NAMES[failed]} fails.` : 'The wrong switch did no harm here.'}
      </strong>{' '}
      {asSentence(message)}
    </p>
  );
}

/** What a pass from IR to IR changed, beside its effect on the loop and its own account. */
export function PassView({ pass, code, effect, links }: PassViewProps): ReactElement {
  return (
    <div className="pass-view">
      {pass.changed ? (
        <Diff code={code} />
      ) : (
        <Placeholder title={pass.off ? 'Switched off' : 'Nothing changed'}>
          <p>The next pass gets the code as this one found it.</p>
        </Placeholder>
      )}
      <div className="pass-account" role="group" aria-label="What the pass did" tabIndex={0}>
        {pass.check && <Verdict check={pass.check} />}
        {effect && <PassEffectTable effect={effect} />}
        {!pass.off && <PassRemarks remarks={pass.remarks} links={links} />}
      </div>
    </div>
  );
}
