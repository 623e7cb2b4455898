import type { ReactElement } from 'react';
import type { Picture } from '../../story/passes';
import { ForwardingView } from '../forwarding/forwarding-view';
import { HardwareLoopView } from '../hardware-loop/hardware-loop-view';
import { LanesView } from '../lanes/lanes-view';
import { VectorizeView } from '../vectorize/vectorize-view';
import type { PassPictureProps } from './picture-props';

export default function PassPicture({ scene: picture, ...rest }: PassPictureProps<Picture>): ReactElement {
  switch (picture.pass) {
    case 'forward-op-tree':
      return <ForwardingView {...rest} scene={picture.scene} />;
    case 'vectorize':
      return <VectorizeView {...rest} scene={picture.scene} />;
    case 'hardware-loops':
      return <HardwareLoopView {...rest} scene={picture.scene} />;
    case 'tail-predication':
      return <LanesView {...rest} scene={picture.scene} />;
  }
}
