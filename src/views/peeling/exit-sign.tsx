import type { ReactElement } from 'react';
import type { Point } from '../drawing/geometry';

export const EXIT_SIGN_RADIUS = 5.5;

/** Marks a side exit. It points down, to where the exit leads. */
export function ExitSign({ x, y, title }: Point & { readonly title: string }): ReactElement {
  return (
    <g className="peel-exit-sign" transform={`translate(${x} ${y})`}>
      <title>{title}</title>
      <circle r={EXIT_SIGN_RADIUS} />
      <path d="M0 -3V3M-2.5 0.5L0 3L2.5 0.5" />
    </g>
  );
}
