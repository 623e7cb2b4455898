import { X } from 'lucide-react';
import type { ReactElement } from 'react';
import type { InputChange } from '../../../wasm-free-core';
import type { Applied } from './applied-changes';

interface AppliedChipsProps {
  readonly applied: readonly Applied[];
  onUndo(change: InputChange): void;
}

export function AppliedChips({ applied, onUndo }: AppliedChipsProps): ReactElement | undefined {
  if (applied.length === 0) return undefined;
  return (
    <ul className="applied-chips" aria-label="Applied changes">
      {applied.map(({ text, warning, undo }, index) => (
        <li key={index}>
          <button
            aria-label={`Take back: ${text}`}
            title={`Take back: ${text}. ${warning ?? ''}`}
            data-risky={warning && ''}
            onClick={() => onUndo(undo)}
          >
            <span>{text}</span>
            <X size={12} />
          </button>
        </li>
      ))}
    </ul>
  );
}
