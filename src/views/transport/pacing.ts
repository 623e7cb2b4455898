import type { Narration } from '../../story/step';

const LOOK_MS = 1200;
const WORD_MS = 190;

/** How long Play stays on a step: time to watch it move, and to read its sentence. */
export function dwellMs({ title, body }: Narration, speed: number): number {
  return (LOOK_MS + WORD_MS * `${title} ${body}`.split(/\s+/).length) / speed;
}
