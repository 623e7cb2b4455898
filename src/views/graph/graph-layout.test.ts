import Elk from 'elkjs/lib/elk.bundled.js';
import fc from 'fast-check';
import { expect, it } from 'vitest';
import { grown, overlaps } from '../drawing/geometry';
import { anyGraph, MULTIPLY_ADD, scheduleGraph } from '../drawing/test-loops';
import { edgeGeometry } from './edge-geometry';
import { fromElk, toElk } from './elk-graph';
import { bestLayout, plainLayout, variantsToTry } from './graph-layout';
import { graphModel } from './graph-model';
import { graphShape } from './graph-shape';
import { withSpareLabels } from './spare-labels';

const elk = new Elk();

async function layOut(graph) {
  const model = graphModel(scheduleGraph(graph).loop);
  const shape = graphShape(model, true);
  const layouts = await Promise.all(
    variantsToTry(shape).map(async (variant) =>
      fromElk(await elk.layout(toElk(shape, variant)), shape, variant),
    ),
  );
  return { bundles: model.bundles, shape, layouts };
}

it('picks the direction and the labels by the box', async () => {
  const { layouts } = await layOut(MULTIPLY_ADD);
  expect(bestLayout(layouts, { width: 380, height: 200 })).toMatchObject({
    direction: 'DOWN',
    allLabels: true,
  });
  expect(bestLayout(layouts, { width: 900, height: 100 })).toMatchObject({
    direction: 'RIGHT',
    allLabels: true,
  });
  expect(bestLayout(layouts, { width: 120, height: 120 })).toMatchObject({ allLabels: false });
});

it('finds spare room for the labels of a compact chain', async () => {
  const { layouts, bundles } = await layOut('first_operation -> second_operation -> third_operation;');
  const compact = layouts.find(({ direction, allLabels }) => direction === 'DOWN' && !allLabels);
  expect(withSpareLabels(compact, bundles).allLabels).toBe(true);
});

it('lets no node or label overlap or leave the drawing, and ends each edge at its target', async () => {
  const property = fc.asyncProperty(anyGraph, async (graph) => {
    const { layouts, bundles, shape } = await layOut(graph);
    for (const layout of [...layouts, plainLayout(shape)].map((each) => withSpareLabels(each, bundles))) {
      const boxes = [...layout.nodes, ...[...layout.routes.values()].flatMap(({ label }) => label ?? [])];
      boxes.forEach((box, index) => {
        expect(boxes.slice(0, index).filter((other) => overlaps(grown(box, -0.01), other))).toEqual([]);
        expect(
          Math.min(box.x, box.y, layout.width - box.x - box.width, layout.height - box.y - box.height),
        ).toBeGreaterThanOrEqual(0);
      });
      bundles.forEach((bundle, index) => {
        const { tip, path } = edgeGeometry(bundle, index, layout);
        expect(path).not.toContain('NaN');
        expect(overlaps(grown(layout.nodes[bundle.to], 1), { ...tip, width: 0, height: 0 })).toBe(true);
      });
    }
  });
  await fc.assert(property, { seed: 1, numRuns: 20 });
});
