import { afterEach, beforeEach, expect, it, vi } from 'vitest';
import { EngineQueue, GRACE_MS, STUCK_MS } from './engine-queue';

function setUp() {
  const workers: { closed: boolean; die(reason: string): void }[] = [];
  const queue = new EngineQueue<number>((die) => {
    const worker = { closed: false, die };
    return { remote: workers.push(worker), close: () => (worker.closed = true) };
  });
  return { queue, workers };
}

const never = () => new Promise<number>(() => undefined);
const workerNumber = (remote: number) => Promise.resolve(remote);
const doneBy = (value: number) => ({ status: 'done', value });

beforeEach(() => void vi.useFakeTimers());
afterEach(() => void vi.useRealTimers());

it('keeps a worker that finishes outdated work in time, and runs only the newest request next', async () => {
  const { queue, workers } = setUp();
  const replies = Promise.all([1, 2, 3].map(() => queue.urgently(workerNumber)));
  await vi.advanceTimersByTimeAsync(STUCK_MS);
  expect(await replies).toEqual([doneBy(1), { status: 'superseded' }, doneBy(1)]);
  expect(workers).toMatchObject([{ closed: false }]);
});

it('replaces a worker that is busy with an outdated analysis', async () => {
  const { queue, workers } = setUp();
  const replies = Promise.all([queue.urgently(never), queue.urgently(workerNumber)]);
  await vi.advanceTimersByTimeAsync(GRACE_MS);
  expect(await replies).toEqual([{ status: 'superseded' }, doneBy(2)]);
  expect(workers).toMatchObject([{ closed: true }, { closed: false }]);
});

it('asks again for a record that an analysis interrupted', async () => {
  const { queue } = setUp();
  const record = queue.inTurn((remote) => (remote === 1 ? never() : workerNumber(remote)));
  void queue.urgently(workerNumber);
  await vi.advanceTimersByTimeAsync(GRACE_MS);
  expect(await record).toEqual(doneBy(2));
});

it('gives up on a stuck worker, and goes on with a new one', async () => {
  const { queue } = setUp();
  const replies = Promise.all([queue.urgently(never), queue.inTurn(workerNumber)]);
  await vi.advanceTimersByTimeAsync(STUCK_MS);
  expect(await replies).toMatchObject([{ status: 'failed' }, doneBy(2)]);
});

it('reports a dead worker and an exception as failures', async () => {
  const { queue, workers } = setUp();
  const reply = queue.urgently(never);
  workers[0].die('out of memory');
  expect(await reply).toEqual({ status: 'failed', reason: 'out of memory' });
  expect(await queue.urgently(() => Promise.reject(new Error('bug')))).toEqual({
    status: 'failed',
    reason: 'Error: bug',
  });
  expect(await queue.urgently(workerNumber)).toEqual(doneBy(2));
});
