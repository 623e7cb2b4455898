import { CircleAlert, Info, TriangleAlert } from 'lucide-react';
import type { ReactElement } from 'react';
import type { LocatedDiagnostic, Span } from '../../../wasm-free-core';
import './source.css';

interface DiagnosticListProps {
  readonly label: string;
  readonly diagnostics: readonly LocatedDiagnostic[];
  onChoose(span: Span): void;
}

const ICONS = { error: CircleAlert, warning: TriangleAlert, note: Info };
const MOST_LISTED = 20;

export function DiagnosticList({ label, diagnostics, onChoose }: DiagnosticListProps): ReactElement {
  return (
    <div className="diagnostics" role="log" aria-label={label}>
      {diagnostics.slice(0, MOST_LISTED).map(({ severity, line, column, message, span }, index) => {
        const Icon = ICONS[severity];
        return (
          <button
            key={index}
            data-severity={severity}
            title="Go to this place"
            onClick={() => onChoose(span)}
          >
            <Icon size={14} role="img" aria-label={severity} />
            <span>
              <b>{severity === 'note' ? 'Note:' : `${line}:${column}`}</b> {message}
            </span>
          </button>
        );
      })}
    </div>
  );
}
