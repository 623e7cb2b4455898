/**
 * Makes a function of statements that stand outside any, as they do on a slide. Undeclared names become its
 * parameters, and so do variables declared without a value. What the statements assign is stored through further
 * parameters at the end, or else a sum would be dead code.
 */
import type { Diagnostic, Span } from '../../../diagnostics';
import { tokenize } from '../lexer';
import { parse } from '../parse';
import { joinSpans } from '../refusals';
import {
  type Declaration,
  type Declarator,
  type Expression,
  type FunctionDefinition,
  type Specifiers,
  type Statement,
  type TopLevel,
  type TypeName,
  nodesIn,
  targetOf,
} from '../syntax';
import { written } from './guesses';
import { infer } from './infer';

type Item = Declaration | FunctionDefinition;

const isItem = (item: TopLevel): item is Item => item.kind === 'declaration' || item.kind === 'function';

const namesIn = (roots: Parameters<typeof nodesIn>[0]): Set<string> =>
  new Set(nodesIn(roots).flatMap((node) => (node.kind === 'name' ? node.name : [])));

function declarationOf(text: string, span: Span): Declaration {
  const [declaration] = parse(tokenize(`${text};`, span), new Map());
  if (declaration.kind !== 'declaration') throw new Error(`cannot declare ${text}`);
  return declaration;
}

const tagsIn = (items: readonly TopLevel[]): Set<string> =>
  new Set(items.filter(isItem).flatMap(({ specifiers: { base } }) => ('tag' in base && base.tag) || []));

function integerNames(items: readonly TopLevel[]): Set<string> {
  const isInteger = ({ base }: Specifiers): boolean =>
    !/float|double/.test(
      base.kind === 'basic' ? base.words.join() : base.kind === 'typedef' ? base.name : 'float',
    );
  const declarations = nodesIn(items.filter((item) => item.kind !== 'function')).filter(
    (node) => node.kind === 'declaration',
  );
  return new Set(
    declarations.flatMap(({ specifiers, declarators }) =>
      isInteger(specifiers) ? declarators.map(({ name = '' }) => name) : [],
    ),
  );
}

/** The names that are assigned to, apart from loop counters. */
function resultNames(body: readonly Statement[]): Set<string> {
  const nodes = nodesIn(body);
  const assignedIn = (list: typeof nodes): string[] =>
    list.flatMap((node) => [...(targetOf(node)?.kind === 'name' ? namesIn([targetOf(node)]) : [])]);
  const loops = nodes.filter((node) => node.kind === 'loop');
  const tested = namesIn(loops.map(({ condition }) => condition));
  const stepped = assignedIn(nodes.filter(({ kind }) => kind === 'step')).filter((name) => tested.has(name));
  const counters = new Set([...stepped, ...assignedIn(nodesIn(loops.map(({ step }) => step)))]);
  return new Set(assignedIn(nodes).filter((name) => !counters.has(name)));
}

const parameterOf = (specifiers: Specifiers, declarator: Declarator): TypeName => ({
  kind: 'type',
  specifiers,
  declarator,
});

/** The parameter `T *restrict x_out` and the statement `*x_out = x`. */
function output(
  { specifiers, declarator: { name = '', span } }: TypeName,
  outName: string,
): [TypeName, Statement] {
  const use = (used: string): Expression => ({ kind: 'name', name: used, declared: true, span });
  const left: Expression = { kind: 'unary', operator: '*', operand: use(outName), span };
  return [
    parameterOf(specifiers, {
      name: outName,
      derivations: [{ kind: 'pointer', qualifiers: { restrict: true } }],
      span,
    }),
    { kind: 'expression', expression: { kind: 'assign', operator: '=', left, right: use(name), span }, span },
  ];
}

/** Sorts the declarations: types, arrays and whatever a function uses stay outside. */
function partition(items: readonly TopLevel[]): { outside: Item[]; inputs: TypeName[]; body: Statement[] } {
  const shared = namesIn(items.flatMap((item) => (item.kind === 'function' ? item.body : [])));
  const [outside, inputs, body]: [Item[], TypeName[], Statement[]] = [[], [], []];
  for (const item of items) {
    if (!isItem(item)) body.push(item);
    else if (
      item.kind === 'function' ||
      item.specifiers.storage ||
      item.declarators.length === 0 ||
      'members' in item.specifiers.base ||
      'enumerators' in item.specifiers.base
    )
      outside.push(item);
    else
      for (const declarator of item.declarators) {
        const { name = '', derivations, initializer } = declarator;
        const alone = { ...item, declarators: [declarator] };
        const outermost = derivations.at(-1)?.kind;
        // An array with a length that is not a constant is somebody else's array, like a pointer.
        const isFixedArray =
          outermost === 'array' &&
          derivations.every(
            (each) =>
              each.kind !== 'array' || (each.length ? namesIn([each.length]).size === 0 : initializer),
          );
        const isConstant = item.specifiers.qualifiers.const && initializer && namesIn([alone]).size === 0;
        if (shared.has(name) || outermost === 'function' || isFixedArray || isConstant) outside.push(alone);
        else if (initializer) body.push(alone);
        else
          inputs.push(
            parameterOf(item.specifiers, outermost === 'array' ? restricted(declarator) : declarator),
          );
      }
  }
  return { outside, inputs, body };
}

const restricted = (declarator: Declarator): Declarator => ({
  ...declarator,
  derivations: declarator.derivations.map((each) => ({ ...each, qualifiers: { restrict: true } })),
});

function note(guesses: readonly string[], outputs: readonly string[], span: Span): Diagnostic {
  const assumed =
    guesses.length > 0 ? ` Assumed: ${guesses.join('; ')}. Declare a name to change its type.` : '';
  const kept =
    outputs.length > 0
      ? ` Kept as ${outputs.length === 1 ? 'a result' : 'results'}: ${outputs.join(', ')}.`
      : '';
  return {
    severity: 'note',
    code: 'bare-loop',
    message: `This code is in no function, so one was put around it.${assumed}${kept}`,
    span,
  };
}

/** The file as declarations and functions alone. */
export function wrapBareStatements(items: readonly TopLevel[], diagnostics: Diagnostic[]): Item[] {
  if (items.every(isItem)) return [...items];
  const { outside, inputs, body } = partition(items);
  const lengths = inputs.map(({ specifiers, declarator }): Statement => ({
    kind: 'declaration',
    specifiers,
    declarators: [declarator],
    span: declarator.span,
  }));
  const { guesses, isInteger } = infer([...lengths, ...body], integerNames(items));
  const span = body.map((statement) => statement.span).reduce(joinSpans);
  const { structs, declarations } = written(guesses, tagsIn(items));
  const guessed = guesses.map((guess, index) => declarationOf(declarations[index], guess.span));
  const assumed = guessed.filter((_, index) => !guesses[index].called);
  const parameters = [
    ...assumed.map(({ specifiers, declarators }) => parameterOf(specifiers, declarators[0])),
    ...inputs,
  ];

  const taken = new Set([...namesIn(body), ...parameters.map(({ declarator }) => declarator.name)]);
  for (const item of outside)
    for (const { name } of item.kind === 'function' ? [item.declarator] : item.declarators) taken.add(name);
  const fresh = (wanted: string): string => {
    let name = wanted;
    while (taken.has(name)) name += '_';
    taken.add(name);
    return name;
  };
  const results = resultNames(body);
  const locals = body.flatMap((each) =>
    each.kind === 'declaration' ? parameterOf(each.specifiers, each.declarators[0]) : [],
  );
  const kept = [...parameters, ...locals].filter(
    ({ specifiers, declarator: { name = '', derivations } }) =>
      results.has(name) && derivations.length === 0 && !('members' in specifiers.base),
  );
  const outputs = kept.map((each) => output(each, fresh(`${each.declarator.name}_out`)));
  const returned = nodesIn(body).flatMap((node) => (node.kind === 'return' ? (node.value ?? []) : []));
  const isWhole = returned.every(
    (value) =>
      isInteger(value) ||
      !nodesIn([value]).some(
        (node) => node.kind === 'name' || (node.kind === 'number' && node.text.includes('.')),
      ),
  );
  const result = returned.length === 0 ? 'void' : isWhole ? 'long' : 'double';

  diagnostics.push(
    note(
      [...structs, ...declarations],
      kept.map(({ declarator }) => declarator.name ?? ''),
      { start: span.start, end: span.start },
    ),
  );
  const wrapper: FunctionDefinition = {
    kind: 'function',
    specifiers: { base: { kind: 'basic', words: [result] }, qualifiers: {}, span },
    declarator: {
      name: fresh('loop'),
      derivations: [
        {
          kind: 'function',
          parameters: [...parameters, ...outputs.map(([parameter]) => parameter)],
          variadic: false,
        },
      ],
      span,
    },
    body: [...body, ...outputs.map(([, store]) => store)],
    span,
  };
  return [
    ...outside,
    ...structs.map((text) => declarationOf(text, span)),
    ...guessed.filter((_, index) => guesses[index].called),
    wrapper,
  ];
}
