import { Minus, Plus } from 'lucide-react';
import type { ReactElement } from 'react';
import { LIMITS } from '../../../wasm-free-core';

interface IiStepperProps {
  readonly ii: number;
  readonly forced: boolean;
  /** `undefined` leaves the choice to the scheduler. */
  onForce(ii: number | undefined): void;
}

export function IiStepper({ ii, forced, onForce }: IiStepperProps): ReactElement {
  const step = (to: number, name: string, icon: ReactElement): ReactElement => (
    <button
      className="icon-button"
      aria-label={name}
      title={name}
      disabled={to < 1 || to > LIMITS.cycles}
      onClick={() => onForce(to)}
    >
      {icon}
    </button>
  );
  return (
    <div className="ii-stepper" role="group" aria-label="Force an II" data-forced={forced || undefined}>
      {forced ? (
        <button className="ii-automatic" onClick={() => onForce(undefined)}>
          Automatic
        </button>
      ) : (
        'force II'
      )}
      {step(ii - 1, 'Force a smaller II', <Minus size={13} />)}
      <b>{ii}</b>
      {step(ii + 1, 'Force a larger II', <Plus size={13} />)}
    </div>
  );
}
