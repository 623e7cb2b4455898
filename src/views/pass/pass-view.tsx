import { useMemo, type ReactElement } from 'react';
import type { PassRecord } from '../../../wasm-free-core';
import { asSentence } from '../../story/words';
import type { PassCode } from '../../worker/engine-messages';
import { Glossed } from '../common/term';
import { diffLines } from './diff-lines';
import './pass.css';

const TAGS = { added: 'ins', removed: 'del', same: 'span', skipped: 'span' } as const;

/** What a pass from IR to IR changed, beside its own account of it. */
export function PassView({
  pass,
  code,
}: {
  readonly pass: PassRecord;
  readonly code?: PassCode;
}): ReactElement {
  const lines = useMemo(() => (code ? diffLines(code.before, code.after) : []), [code]);
  return (
    <div className="pass-view">
      <pre className="pass-diff" role="group" aria-label="Changes to the code" tabIndex={0}>
        {lines.map(({ change, text }, index) => {
          const Tag = TAGS[change];
          return (
            <Tag key={index} data-change={change}>
              {text}
            </Tag>
          );
        })}
      </pre>
      {pass.remarks.length > 0 && (
        <ul className="pass-remarks" aria-label="Remarks" tabIndex={0}>
          {pass.remarks.map(({ message }, index) => (
            <li key={index}>
              <Glossed>{asSentence(message)}</Glossed>
            </li>
          ))}
        </ul>
      )}
    </div>
  );
}
