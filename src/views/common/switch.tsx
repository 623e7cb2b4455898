import { Switch as Primitive } from 'radix-ui';
import type { ReactElement, ReactNode } from 'react';
import './common.css';

interface SwitchProps {
  readonly on: boolean;
  /** It is wrong on purpose. */
  readonly harmful?: boolean;
  readonly children: ReactNode;
  onChange(on: boolean): void;
}

export function Switch({ on, harmful, children, onChange }: SwitchProps): ReactElement {
  return (
    <label className="switch" data-harmful={harmful}>
      <Primitive.Root checked={on} onCheckedChange={onChange}>
        <Primitive.Thumb />
      </Primitive.Root>
      {children}
    </label>
  );
}
