import { useState, type ReactElement, type ReactNode } from 'react';
import { Segmented } from '../common/segmented';
import './pictures.css';

interface PictureFrameProps {
  /** At the left of the bar, while the picture shows. */
  readonly heading: ReactNode;
  readonly listName: string;
  readonly list: ReactNode;
  readonly children: ReactNode;
}

/** A step's picture, with the full table one click away. */
export function PictureFrame({ heading, listName, list, children }: PictureFrameProps): ReactElement {
  const [shown, setShown] = useState<'picture' | 'list'>('picture');
  return (
    <div className="picture-frame">
      <div className="picture-frame-bar">
        <div>{shown === 'picture' && heading}</div>
        <Segmented
          label="Show"
          value={shown}
          onChange={(value) => setShown(value)}
          choices={[
            { value: 'picture', label: 'Picture' },
            { value: 'list', label: listName },
          ]}
        />
      </div>
      {shown === 'picture' ? <div className="picture-frame-body">{children}</div> : list}
    </div>
  );
}
