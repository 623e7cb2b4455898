/** What if an operation took fewer cycles? It helps on the critical cycle, and only shortens the schedule elsewhere. */
import { named, phrase, plainText } from '../explain/phrase';
import type { Attribute, DotGraph } from '../frontend/graph/dot-graph';
import type { Edge } from '../schedule/problem';
import { counted } from '../wording';
import { type Subject, bindingCycle, changedMachine, edited } from './subject';
import type { Candidate } from './what-if';

const MAX_OFFERED = 2;

/** The number that gives an edge its latency: an attribute in a graph, or a class of the machine. */
interface Setting {
  readonly key: Attribute | string;
  readonly latency: number;
  readonly lowered: (latency: number) => Pick<Candidate, 'text' | 'change'>;
}

const took = (who: string, now: number, before: number): string =>
  `${who} took ${counted(now, 'cycle')}, not ${before}`;

function attributeSetting({ input, loop }: Subject, dot: DotGraph, edge: Edge): Setting | undefined {
  const [from, to] = [edge.from, edge.to].map((op) =>
    dot.nodes.find(({ name }) => name === loop.problem.ops[op].id),
  );
  const onEdge = dot.edges
    .filter((each) => each.from === from?.index && each.to === to?.index)
    .map(({ attributes }) => attributes.get('latency'))
    .find((attribute) => Number(attribute?.value) === edge.latency);
  const key = onEdge ?? from?.attributes.get('latency');
  if (!key) return undefined;
  // A default, or a statement about several, changes them all.
  const others =
    (onEdge ? dot.edges : dot.nodes).filter(({ attributes }) => attributes.get('latency') === key).length - 1;
  const who = plainText(
    onEdge ? phrase`${named(edge.from)} → ${named(edge.to)}` : named(edge.from),
    loop.labels,
  );
  const latency = Number(key.value);
  return {
    key,
    latency,
    lowered: (to) => ({
      text: took(others > 0 ? `${who} and ${others} like it` : who, to, latency),
      change: { source: edited(input.source, [{ ...key.span, text: String(to) }]) },
    }),
  };
}

function classSetting(subject: Subject, { from }: Edge): Setting | undefined {
  const { className: key } = subject.loop.labels[from];
  const latency = subject.machine.classes.get(key ?? '')?.latency;
  if (key === undefined || latency === undefined) return undefined;
  return {
    key,
    latency,
    lowered: (to) => ({
      text: took(`every ${key}`, to, latency),
      change: changedMachine(subject, `${key} latency ${to}`, [[['classes', key, 'latency'], to]]),
    }),
  };
}

/** On the binding cycle, each is cut by just enough to lower the bound. With none, the longest is halved. */
export function shorterLatencies(subject: Subject): Candidate[] {
  const { loop, dot } = subject;
  if (loop.schedule.ii === 1) return [];
  const cycle = bindingCycle(loop);
  const slow = (cycle?.edges ?? loop.problem.edges)
    .filter(({ latency }) => latency > 1)
    .sort((a, b) => b.latency - a.latency);
  const settings = (cycle ? slow : slow.slice(0, 1))
    .flatMap((edge) => (dot && attributeSetting(subject, dot, edge)) ?? classSetting(subject, edge) ?? [])
    .filter(({ latency }) => latency > 1);
  return [...new Map(settings.map((setting) => [setting.key, setting])).values()]
    .slice(0, MAX_OFFERED)
    .map(({ key, latency, lowered }) => {
      const uses = settings.filter((setting) => setting.key === key).length;
      const cut = cycle ? (cycle.latency - (cycle.bound - 1) * cycle.distance) / uses : latency / 2;
      return { kind: 'latency', ...lowered(Math.max(1, latency - Math.ceil(cut))) };
    });
}
