import { ChevronDown } from 'lucide-react';
import type { ReactElement, ReactNode } from 'react';

interface PickerProps {
  readonly label: string;
  readonly value: string;
  readonly title?: string;
  readonly disabled?: boolean;
  readonly children: ReactNode;
  onChange(value: string): void;
}

/** A native select with its name written inside. */
export function Picker({ label, onChange, ...select }: PickerProps): ReactElement {
  return (
    <div className="picker">
      <span aria-hidden>{label}</span>
      <select
        aria-label={label}
        {...select}
        style={{ paddingLeft: `calc(${label.length * 0.52}em + 20px)` }}
        onChange={(event) => onChange(event.target.value)}
      />
      <ChevronDown size={14} />
    </div>
  );
}
