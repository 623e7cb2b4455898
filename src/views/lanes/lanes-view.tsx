import { Lock } from 'lucide-react';
import type { ReactElement } from 'react';
import { counted } from '../../../wasm-free-core';
import { type Walk, elementsOf, laneRows, tripsOf } from '../../story/passes/lane-rows';
import type { FormScene, MaskScene, TailScene } from '../../story/passes/tail-predication';
import type { PassPictureProps } from '../pass/picture-props';
import { Checklist } from './checklist';
import { MaskTable, PassTable } from './lane-tables';
import './lanes.css';

type PartProps<Scene> = Pick<PassPictureProps<Scene>, 'scene' | 'pointAt'> & { readonly elements: number };

interface ElementsControlProps extends Pick<PassPictureProps<TailScene>, 'onElements'> {
  readonly name: string;
  readonly walk: Walk;
  readonly elements: number;
}

function ElementsControl({ name, walk, elements, onElements }: ElementsControlProps): ReactElement {
  const { least, most, lanes } = walk;
  const isConstant = least === most;
  return (
    <div className="lane-control">
      elements
      {isConstant ? (
        <Lock size={12} role="img" aria-label="a constant" />
      ) : (
        <input
          type="range"
          aria-label="Elements"
          min={least}
          max={most}
          value={elements}
          onChange={(event) => onElements(event.target.valueAsNumber)}
        />
      )}
      <b>{isConstant ? elements.toLocaleString('en') : `${name} = ${elements}`}</b>
      {counted(tripsOf(walk, elements), 'iteration')} of {counted(lanes, 'lane')}
    </div>
  );
}

function Masks({ scene: { kind, mask, walk }, elements, pointAt }: PartProps<MaskScene>): ReactElement {
  const { lanes, index, vctp, checks, span } = mask;
  const rows = walk ? laneRows(walk, elements) : [];
  return (
    <>
      {walk && (
        <MaskTable
          side="before"
          label="Lane mask"
          input={index}
          test={`${index} + lane < ${mask.elements?.text}`}
          lanes={lanes}
          rows={rows}
        />
      )}
      {kind === 'checks' && (
        <Checklist
          heading="What a vctp needs"
          items={checks.map((check) => ({ ...check, span }))}
          pointAt={pointAt}
        />
      )}
      {kind === 'vctp' && (
        <MaskTable
          side="after"
          label={vctp?.name ?? 'If it were a vctp'}
          input="left"
          test="lane < left"
          lanes={lanes}
          rows={rows}
        />
      )}
    </>
  );
}

function Form({ scene, elements, pointAt }: PartProps<FormScene>): ReactElement {
  const { form, labels } = scene;
  const items = form.checks
    .toSorted((a, b) => Number(a.holds) - Number(b.holds))
    .map(({ ops, ...check }) => ({
      ...check,
      culprits: ops.map((op) => labels[op].text),
      span: ops.flatMap((op) => labels[op].spans).at(0),
    }));
  return (
    <>
      <PassTable scene={scene} elements={elements} pointAt={pointAt} />
      <Checklist heading="What letp needs" items={items} pointAt={pointAt} />
    </>
  );
}

/** The lanes that are on in each iteration, for a number of elements that the user chooses. */
export function LanesView({
  scene,
  elements: chosen,
  onElements,
  pointAt,
}: PassPictureProps<TailScene>): ReactElement {
  const { walk } = scene;
  const elements = walk ? elementsOf(walk, chosen) : 0;
  const name = scene.kind === 'form' ? scene.total : (scene.mask.elements?.text ?? '');
  return (
    <div className="lanes-view" data-kind={scene.kind}>
      {walk && <ElementsControl name={name} walk={walk} elements={elements} onElements={onElements} />}
      {scene.kind === 'form' ? (
        <Form scene={scene} elements={elements} pointAt={pointAt} />
      ) : (
        <Masks scene={scene} elements={elements} pointAt={pointAt} />
      )}
    </div>
  );
}
