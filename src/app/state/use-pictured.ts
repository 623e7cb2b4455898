import { startTransition, useEffect, useState } from 'react';
import type { Screen } from './use-screen';

/**
 * The screen for the large drawing. On a step it follows the rest of the page by a frame, so that it is made in tasks
 * of its own, which React slices and the next key can interrupt. Any other change is drawn at once.
 */
export function usePictured(screen: Screen): Screen {
  const [before, setBefore] = useState(screen);
  useEffect(() => {
    const frame = requestAnimationFrame(() => startTransition(() => setBefore(screen)));
    return () => cancelAnimationFrame(frame);
  }, [screen]);
  return before.loop === screen.loop && before.step.id !== screen.step.id ? before : screen;
}
