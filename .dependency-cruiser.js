const ENGINE = '^wasm-free-core/';
const TESTS = '\\.test\\.ts$|/testing/';

/** The folders of the engine that each one may import. Only driver/ and the files at its top may import them all. */
const LAYERS = {
  ir: [],
  schedule: [],
  target: ['ir', 'schedule', 'document'],
  document: [],
  analysis: ['ir'],
  frontend: ['ir', 'analysis', 'schedule', 'target', 'document', 'select', 'registers'],
  naming: ['ir', 'analysis'],
  transform: ['ir', 'analysis', 'naming', 'target', 'document'],
  select: ['ir', 'analysis', 'naming', 'transform', 'schedule', 'target', 'document'],
  execute: ['ir', 'analysis'],
  registers: ['ir', 'analysis', 'naming', 'schedule', 'target', 'select'],
  expand: ['ir', 'document', 'analysis', 'transform', 'schedule', 'execute', 'target', 'registers'],
  assembly: ['ir', 'analysis', 'naming', 'schedule', 'target', 'select', 'registers', 'expand'],
  simulate: ['ir', 'analysis', 'naming', 'schedule', 'target', 'registers', 'execute', 'expand'],
  textbook: ['frontend', 'schedule', 'target', 'execute'],
  explain: ['schedule', 'target'],
  'by-hand': ['schedule', 'target', 'document', 'explain'],
  'what-if': ['schedule', 'target', 'document', 'frontend', 'explain'],
  report: ['schedule', 'target', 'explain', 'what-if'],
};

/** The files at the top that any layer may import. */
const COMMON = '(diagnostics|limits|pasted-text|results|short-list|wording)\\.ts$';

const rule = (name, from, to) => ({ name, severity: 'error', from, to });

export default {
  forbidden: [
    // Types may refer to each other, as an instruction and its operands do; such imports are erased.
    rule('no-cycles', {}, { circular: true, viaOnly: { dependencyTypesNot: ['type-only'] } }),
    rule('no-unresolved-imports', {}, { couldNotResolve: true }),
    rule('engine-needs-no-node', { path: ENGINE, pathNot: TESTS }, { dependencyTypes: ['core'] }),
    rule(
      'engine-needs-no-page',
      { path: ENGINE, pathNot: TESTS },
      { pathNot: [ENGINE, 'node_modules/(fflate|zod|jsonc-parser|diff|d3-array|@ts-graphviz)/'] },
    ),
    rule(
      'engine-only-through-its-index',
      { pathNot: ENGINE },
      { path: ENGINE, pathNot: `${ENGINE}index\\.ts$` },
    ),
    rule(
      'page-needs-no-node',
      { path: '^src/', pathNot: ['^src/cli/', TESTS] },
      { dependencyTypes: ['core'] },
    ),
    rule('product-imports-no-tests', { path: [ENGINE, '^src/'], pathNot: TESTS }, { path: TESTS }),
    rule(
      'checker-imports-no-scheduler',
      { path: `${ENGINE}schedule/check(er)?\\.ts$` },
      { path: `${ENGINE}schedule/`, pathNot: '/problem\\.ts$' },
    ),
    ...Object.entries(LAYERS).map(([layer, below]) =>
      rule(
        `${layer}-imports-one-way`,
        { path: `${ENGINE}${layer}/`, pathNot: TESTS },
        { path: ENGINE, pathNot: [`${ENGINE}(${[layer, ...below].join('|')})/`, ENGINE + COMMON] },
      ),
    ),
  ],
  options: {
    doNotFollow: { path: 'node_modules' },
    tsPreCompilationDeps: true,
    tsConfig: { fileName: 'tsconfig.json' },
    enhancedResolveOptions: {
      exportsFields: ['exports'],
      conditionNames: ['import', 'default', 'types'],
      mainFields: ['module', 'main', 'types'],
    },
  },
};
