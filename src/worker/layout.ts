import type { ELK, ElkNode } from 'elkjs/lib/elk-api.js';

/** Past this the worker counts as stuck. */
const PATIENCE_MS = 20_000;

interface Running {
  readonly elk: ELK;
  /** Rejects if the worker cannot load, or dies. */
  readonly crash: Promise<never>;
}

let running: Promise<Running> | undefined;
let queue: Promise<unknown> = Promise.resolve();

async function start(): Promise<Running> {
  const [{ default: Elk }, { default: ElkWorker }] = await Promise.all([
    import('elkjs/lib/elk-api.js'),
    import('elkjs/lib/elk-worker.min.js?worker'),
  ]);
  const worker = new ElkWorker();
  const crash = new Promise<never>((_, reject) => {
    worker.addEventListener('error', () => reject(new Error('The layout worker stopped.')));
  });
  return { elk: new Elk({ workerFactory: () => worker }), crash };
}

async function run(graph: ElkNode): Promise<ElkNode> {
  let timer: ReturnType<typeof setTimeout> | undefined;
  let worker: Running | undefined;
  try {
    worker = await (running ??= start());
    const timeout = new Promise<never>((_, reject) => {
      timer = setTimeout(() => reject(new Error('The layout took too long.')), PATIENCE_MS);
    });
    return await Promise.race([worker.elk.layout(graph), worker.crash, timeout]);
  } catch (error) {
    worker?.elk.terminateWorker();
    running = undefined;
    throw error;
  } finally {
    clearTimeout(timer);
  }
}

/**
 * Lays a graph out with ELK, in a worker that is loaded on first use and replaced after a failure.
 * Requests run one at a time, and one that is aborted while it waits never runs.
 */
export function layOutInWorker(graph: ElkNode, signal: AbortSignal): Promise<ElkNode> {
  const result = queue.then(() => {
    signal.throwIfAborted();
    return run(graph);
  });
  queue = result.catch(() => undefined);
  return result;
}
