import * as z from 'zod/mini';

/** The published JSON Schema shows the description. */
export const described = <T extends z.ZodMiniType>(description: string, schema: T): T => {
  z.globalRegistry.add(schema, { description });
  return schema;
};
