/** Checks what a machine file's rules and bypasses refer to, and reads their patterns. */
import type { Node } from 'jsonc-parser';
import type * as z from 'zod/mini';
import type { Diagnostic } from '../diagnostics';
import { errorAt, nodeAt, propertiesOf } from './json-file';
import type { Rule } from './machine';
import { PatternError, operandNames, parsePattern } from './pattern';
import type { machineSchema } from './schema';

type MachineFile = z.output<typeof machineSchema>;

export function readRules({ rules }: MachineFile, root: Node, diagnostics: Diagnostic[]): Rule[] {
  return rules.flatMap(({ match, class: className, overwrites, late, ...rest }, index): Rule[] => {
    const at = (key: string): Node => nodeAt(root, ['rules', index, key]);
    try {
      const pattern = parsePattern(match);
      const lateOperands = late ? propertiesOf(at('late')) : [];
      const named = [
        ...lateOperands.map(({ key }) => key),
        ...(overwrites === undefined ? [] : [at('overwrites')]),
      ];
      for (const node of named.filter(({ value }) => !operandNames(pattern).includes(String(value))))
        diagnostics.push(
          errorAt(node, 'unknown-operand', `the pattern has no operand "${String(node.value)}"`),
        );
      const delays = new Map(lateOperands.map(({ name, value }) => [name, Number(value.value)]));
      return [{ match, pattern, className, late: delays, overwrites, ...rest }];
    } catch (error) {
      if (!(error instanceof PatternError)) throw error;
      diagnostics.push(errorAt(at('match'), 'bad-pattern', error.message));
      return [];
    }
  });
}

export function unknownClasses({ rules, bypasses }: MachineFile, root: Node): Diagnostic[] {
  const declared = new Set(propertiesOf(nodeAt(root, ['classes'])).map(({ name }) => name));
  const mentions = [
    ...rules.map((_, index) => nodeAt(root, ['rules', index, 'class'])),
    ...bypasses.flatMap((bypass, index) =>
      (['from', 'to'] as const).flatMap((end) =>
        bypass[end] ? (nodeAt(root, ['bypasses', index, end]).children ?? []) : [],
      ),
    ),
  ];
  return mentions
    .filter(({ value }) => !declared.has(String(value)))
    .map((node) =>
      errorAt(node, 'unknown-class', `unknown class "${String(node.value)}"; declare it under "classes"`),
    );
}
