// Finds the loops of a function that is not modelled, from its labels and branches alone, so that each can be declined.
import { type Cfg, buildCfg } from '../../ir/cfg';
import type { Block } from '../../ir/module';
import { VOID } from '../../ir/types';
import { Cursor } from './cursor';

function graphOf(body: string): Cfg {
  // Up to LLVM 8, a numbered block had only a comment for a label.
  const cursor = new Cursor(body.replace(/^; <label>:(\d+):?/gm, '$1:'));
  const successors = new Map<string, string[]>();
  let current: string[] = [];
  cursor.take();
  if (!cursor.isKind('label')) successors.set('', current);
  while (!cursor.isKind('end')) {
    const { kind, text } = cursor.take();
    if (kind === 'label') successors.set(text, (current = []));
    else if (kind === 'word' && text === 'label' && cursor.isKind('local')) current.push(cursor.token.text);
    else if (kind === 'word' && text === 'memory' && cursor.is('(')) cursor.skip();
  }
  const blocks = [...successors].map(([label, all]): Block => {
    const targets = all.filter((target) => successors.has(target));
    return {
      label,
      instructions: [{ id: label, opcode: 'switch', type: VOID, operands: [], flags: [], targets }],
    };
  });
  return buildCfg({ name: '', result: VOID, parameters: [], blocks });
}

/** `body` runs from `{` to `}`. Inner loops are walked first, so a loop that meets a walked block has one inside it. */
export function innermostLoopHeaders(body: string): string[] {
  const cfg = graphOf(body);
  const walked = new Set<string>();
  const headers: string[] = [];
  const sourcesOf = (label: string): string[] =>
    cfg.predecessors(label).filter((source) => cfg.isReachable(source));
  for (const { label: header } of cfg.order.toReversed()) {
    const members = new Set(sourcesOf(header).filter((latch) => cfg.dominates(header, latch)));
    if (members.size === 0) continue;
    for (const member of members)
      if (member !== header && !walked.has(member))
        for (const source of sourcesOf(member)) members.add(source);
    if ([...members].every((member) => !walked.has(member))) headers.push(header);
    for (const member of members) walked.add(member);
    walked.add(header);
  }
  return headers.reverse();
}
