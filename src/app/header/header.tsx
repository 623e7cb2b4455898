import { Monitor, Moon, Sun } from 'lucide-react';
import type { ReactElement } from 'react';
import { exampleWith } from '../../examples/examples';
import { Segmented } from '../../views/common/segmented';
import { useDocument } from '../state/document-store';
import { chooseTheme, useTheme } from '../state/theme-store';
import './header.css';
import { AlgorithmPicker, ExamplePicker } from './pickers';
import { Share } from './share';
import { TargetControls } from './target-controls';

const THEMES = [
  { value: 'system', label: 'System theme', icon: <Monitor size={14} /> },
  { value: 'light', label: 'Light theme', icon: <Sun size={14} /> },
  { value: 'dark', label: 'Dark theme', icon: <Moon size={14} /> },
] as const;

export function Header(): ReactElement {
  const theme = useTheme((state) => state.theme);
  const example = useDocument(({ input }) => exampleWith(input));
  return (
    <div className="header">
      <h1>
        <img src={`${import.meta.env.BASE_URL}logo.svg`} alt="" width={28} height={28} />
        Loopstage
      </h1>
      <div className="header-pickers">
        <ExamplePicker />
        <TargetControls />
        <AlgorithmPicker option="scheduler" />
        <AlgorithmPicker option="expander" />
        <div className="header-caption">
          <p>{example?.shows}</p>
        </div>
      </div>
      <Segmented label="Theme" value={theme} choices={THEMES} onChange={chooseTheme} />
      <Share />
    </div>
  );
}
