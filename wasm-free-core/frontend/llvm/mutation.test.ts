import fc from 'fast-check';
import { expect, it } from 'vitest';
import { printModule } from '../../ir/printer';
import { EVERY_CONSTRUCT } from '../../testing/every-construct';
import { parseModule } from '../../testing/parse';
import { readLlvm } from '.';

const PIECES = EVERY_CONSTRUCT.match(/[-\w%@!#$.]+:?|\s+|[^]/g) ?? [];
const edit = fc.record({
  position: fc.nat(PIECES.length - 1),
  removed: fc.nat(3),
  inserted: fc.oneof(fc.constant(''), fc.constantFrom(...PIECES), fc.string({ maxLength: 2 })),
});

it('answers damaged text with a placed error, or with a module that can be read again', () => {
  fc.assert(
    fc.property(fc.array(edit, { minLength: 1, maxLength: 2 }), (edits) => {
      const pieces = [...PIECES];
      for (const { position, removed, inserted } of edits) pieces.splice(position, removed, inserted);
      const text = pieces.join('');
      const { module, diagnostics } = readLlvm(text);
      expect(diagnostics.some(({ severity }) => severity === 'error')).toBe(module === undefined);
      for (const { span } of diagnostics)
        expect(0 <= span.start && span.start <= span.end && span.end <= text.length).toBe(true);
      if (module) expect(parseModule(printModule(module)).functions).toHaveLength(module.functions.length);
    }),
    { seed: 1, numRuns: 300 },
  );
});
