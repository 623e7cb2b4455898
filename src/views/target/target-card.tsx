import { Fragment, type ReactElement } from 'react';
import type { Machine } from '../../../wasm-free-core';
import { ClassTable } from './class-table';
import { featuresOf } from './features';
import './target.css';
import { UnitList } from './unit-list';

interface NotesProps {
  readonly title: string;
  readonly notes?: readonly string[];
}

function Notes({ title, notes = [] }: NotesProps): ReactElement | undefined {
  if (notes.length === 0) return undefined;
  return (
    <>
      <h3>{title}</h3>
      <ul className="target-notes">
        {notes.map((note, index) => (
          <li key={index}>{note}</li>
        ))}
      </ul>
    </>
  );
}

/** All that the model says about a machine, and how far to trust it. */
export function TargetCard({ machine }: { readonly machine: Machine }): ReactElement {
  return (
    <div className="target-card">
      <div className="target-facts" role="group" aria-label="About the machine" tabIndex={0}>
        <p>{machine.description}</p>
        <UnitList machine={machine} />
        <dl>
          {featuresOf(machine).map(([name, text]) => (
            <Fragment key={name}>
              <dt>{name}</dt>
              <dd>{text}</dd>
            </Fragment>
          ))}
        </dl>
        <Notes title="Where its numbers come from" notes={machine.card?.sources} />
        <Notes title="What it simplifies" notes={machine.card?.simplifications} />
      </div>
      <ClassTable machine={machine} />
    </div>
  );
}
