import type { ReactElement, ReactNode } from 'react';
import './common.css';

interface PlaceholderProps {
  readonly title?: string;
  readonly children?: ReactNode;
}

/** Stands where a view has nothing to draw, and says why. */
export function Placeholder({ title, children }: PlaceholderProps): ReactElement {
  return (
    <div className="placeholder">
      {title && <strong>{title}</strong>}
      {children}
    </div>
  );
}
