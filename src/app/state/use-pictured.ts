import { useDeferredValue } from 'react';
import type { Screen } from './use-screen';

/**
 * The screen for a large drawing. On a step it follows the controls by a moment, so that the drawing is made in tasks
 * of its own, which React slices and the next key can interrupt. Any other change is drawn at once.
 */
export function usePictured(screen: Screen): Screen {
  const before = useDeferredValue(screen);
  return before.loop === screen.loop && before.step.id !== screen.step.id ? before : screen;
}
