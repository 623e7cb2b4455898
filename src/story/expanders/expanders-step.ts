/** The step that holds the four expanders against each other. */
import {
  counted,
  cyclesOfRun,
  type ExpanderFigures,
  type ExpanderRow,
  type ScheduledLoop,
} from '../../../wasm-free-core';
import { ALGORITHM_NAMES } from '../algorithm-names';
import type { Chapter, Narration } from '../step';
import { listOf } from '../words';

export const servedBy = (rows: readonly ExpanderRow[]): ExpanderFigures[] =>
  rows.filter((row): row is ExpanderFigures => !('refusal' in row));

function narrate(rows: readonly ExpanderRow[], trips: number): Narration {
  const served = servedBy(rows);
  const title = 'There are four ways to turn a schedule into code, and each pays its price differently.';
  if (served.length === 1)
    return { title, body: 'Only peeling can serve this loop. The table says what stops the others.' };
  const least = (cost: (row: ExpanderFigures) => number, noun: string): string => {
    const best = Math.min(...served.map(cost));
    const names = served.filter((row) => cost(row) === best).map(({ style }) => ALGORITHM_NAMES[style]);
    return `${names.length === served.length ? 'all alike' : listOf(names)}, with ${counted(best, noun)}`;
  };
  return {
    title,
    body: `The least code: ${least(({ operations }) => operations, 'operation')}. The fastest at n = ${trips}: ${least(({ shape }) => cyclesOfRun(shape, trips), 'cycle')}. Choose one, and the next chapter builds it.`,
  };
}

export const withExpanders = (
  chapter: Chapter,
  loop: ScheduledLoop,
  rows: readonly ExpanderRow[] | undefined,
): Chapter =>
  rows
    ? {
        ...chapter,
        steps: [
          ...chapter.steps,
          {
            key: 'expanders',
            section: 'expanders',
            content: { kind: 'expanders', rows },
            foldedStages: loop.stages,
            narrate: (_detail, trips) => narrate(rows, trips),
          },
        ],
      }
    : chapter;
