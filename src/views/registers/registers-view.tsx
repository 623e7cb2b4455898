import type { ReactElement } from 'react';
import type { FilePressure, RegisterAttempt } from '../../../wasm-free-core';
import type { RegistersScene } from '../../story/registers-chapter';
import type { SceneProps } from '../view-props';
import { LifetimeChart } from './lifetime-chart';
import './registers.css';

const MADE_BY: Record<RegisterAttempt['by'], string> = {
  first: 'first schedule',
  tightened: 'shorter lifetimes',
  swing: 'swing',
  iterative: 'iterative',
  lam: 'Lam',
  exact: 'exact',
};

const isOver = ({ allocated, available = Infinity }: Omit<FilePressure, 'rows'>): boolean =>
  allocated > available;

function Gauge({ file }: { readonly file: FilePressure }): ReactElement {
  const { name, maxLive, allocated, available } = file;
  const share = (count: number): string => `${(100 * count) / Math.max(available ?? 1, allocated)}%`;
  return (
    <div className="register-gauge" data-over={isOver(file) || undefined}>
      <p>
        <b>{name}</b> {available === undefined ? 'unlimited' : `${available} available`}
      </p>
      <div className="register-gauge-track">
        <span data-part="allocated" style={{ width: share(allocated) }} />
        <span data-part="live" style={{ width: share(maxLive) }} />
        {available !== undefined && <span data-part="limit" style={{ width: share(available) }} />}
      </div>
      <p>
        MaxLive {maxLive}, allocated {allocated}
      </p>
    </div>
  );
}

function Retries({ attempts }: { readonly attempts: readonly RegisterAttempt[] }): ReactElement {
  const shown = [...attempts[0].files.keys()].filter((file) => attempts[0].files[file].allocated > 0);
  return (
    <table className="register-retries">
      <caption>Registers allocated, of those available</caption>
      <thead>
        <tr>
          <th>II</th>
          <th>Best try</th>
          {shown.map((file) => (
            <th key={file}>{attempts[0].files[file].name}</th>
          ))}
        </tr>
      </thead>
      <tbody>
        {attempts.map(({ ii, by, files, shortage }, index) => (
          <tr key={index} data-fits={!shortage || undefined} title={shortage}>
            <td>{ii}</td>
            <td>
              {MADE_BY[by]}
              {!shortage && ': fits'}
            </td>
            {shown.map((file) => (
              <td key={file} data-over={isOver(files[file]) || undefined}>
                {files[file].allocated} / {files[file].available}
              </td>
            ))}
          </tr>
        ))}
      </tbody>
    </table>
  );
}

/** The large panel of the Registers chapter. */
export function RegistersView(props: SceneProps<RegistersScene>): ReactElement {
  const { phase } = props.scene;
  const { files, attempts } = props.loop.registers;
  const retried = phase === 'retries' && attempts.length > 0;
  return (
    <div className="registers-view">
      <LifetimeChart {...props} />
      {(phase === 'maxlive' || retried) && (
        <div className="register-files" role="group" aria-label="The register files" tabIndex={0}>
          {retried ? (
            <Retries attempts={attempts} />
          ) : (
            files.map((file, index) => <Gauge key={index} file={file} />)
          )}
        </div>
      )}
    </div>
  );
}
