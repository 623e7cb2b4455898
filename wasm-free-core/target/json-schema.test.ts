import { expect, it } from 'vitest';
import * as z from 'zod/mini';
import { machineSchema } from './schema';

// After a change to the schema: npx vitest run wasm-free-core/target --update
it('publishes the current schema', async () => {
  const text = `${JSON.stringify(z.toJSONSchema(machineSchema, { io: 'input', target: 'draft-7' }), null, 2)}\n`;
  await expect(text).toMatchFileSnapshot('../../public/machine.schema.json');
});
