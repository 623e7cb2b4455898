import { Minus, Plus, Scan } from 'lucide-react';
import {
  useEffectEvent,
  useLayoutEffect,
  useRef,
  useState,
  type FocusEvent,
  type KeyboardEvent,
  type ReactElement,
  type ReactNode,
} from 'react';
import { laterModule } from '../common/later-module';
import { fitCamera, keepInReach, reveal, scaleToFit, zoomTo, type Camera } from './camera';
import { clamp, type Rect } from './geometry';
import type { Gestures } from './gestures';
import { useBoxSize } from './use-box-size';
import './zoomable.css';

export interface ZoomableProps {
  /** The content lies between (0, 0) and (width, height). */
  readonly width: number;
  readonly height: number;
  readonly label: string;
  readonly maxFitScale?: number;
  /** Below this, text is unreadable, so the drawing shows a part of the content instead. */
  readonly minFitScale?: number;
  /** The part to show when not all of the content is in view. */
  readonly focus?: Rect;
  /** Told which part of the content is in view, whenever the camera moves. */
  readonly onView?: (view: Rect) => void;
  readonly children: ReactNode;
}

const ZOOM_STEP = 1.4;
const MAX_SCALE = 4;
const PAN_STEP_PX = 60;
const PANS = new Map([
  ['ArrowLeft', [1, 0]],
  ['ArrowRight', [-1, 0]],
  ['ArrowUp', [0, 1]],
  ['ArrowDown', [0, -1]],
]);
const KEYS = 'Up and down move among its parts. Shift and an arrow pans, plus and minus zoom, and 0 fits.';

const useGestureCode = laterModule(() => import('./gestures'));

/** An SVG that fills its box and keeps its content fitted, until the user pans or zooms. */
export function Zoomable(props: ZoomableProps): ReactElement {
  const { width, height, label, maxFitScale = 1.15, minFitScale = 0.7, focus, onView, children } = props;
  const [boxRef, box] = useBoxSize();
  const svgRef = useRef<SVGSVGElement>(null);
  const contentRef = useRef<SVGGElement>(null);
  const [userMoved, setUserMoved] = useState(false);
  const wholeScale = scaleToFit({ width, height }, box);

  const scales: [number, number] = [Math.min(wholeScale, minFitScale) / ZOOM_STEP, MAX_SCALE];
  const limit = (to: Camera): Camera => keepInReach(to, { width, height }, box);
  const camera = useRef<Camera>({ x: 0, y: 0, k: 1 });
  const gestures = useRef<Gestures>(undefined);

  /** A gesture is followed at once, and so is the first fit. All other moves glide. */
  function show(to: Camera, isGesture: boolean): void {
    camera.current = to;
    const content = contentRef.current;
    if (!content) return;
    content.classList.toggle('glides', !isGesture && content.style.transform !== '');
    content.style.transform = `translate(${to.x}px, ${to.y}px) scale(${to.k})`;
    onView?.({ x: -to.x / to.k, y: -to.y / to.k, width: box.width / to.k, height: box.height / to.k });
  }

  function moveCamera(move: (from: Camera) => Camera): void {
    show(move(camera.current), false);
    gestures.current?.startFrom(camera.current, scales, limit);
  }

  const gestureCode = useGestureCode();
  const handOver = useEffectEvent(() => gestures.current?.startFrom(camera.current, scales, limit));
  const onGesture = useEffectEvent((to: Camera) => {
    show(to, true);
    setUserMoved(true);
  });
  useLayoutEffect(() => {
    if (!svgRef.current || !gestureCode) return undefined;
    gestures.current = gestureCode.followGestures(svgRef.current, (to) => onGesture(to));
    handOver();
    return gestures.current.stop;
  }, [gestureCode]);

  // Callers build `focus` afresh in each render, so it is compared by value.
  const framing = JSON.stringify([width, height, box, minFitScale, maxFitScale]);
  const focusing = JSON.stringify(focus);
  const shown = useRef<{ framing: string; focusing: string }>(undefined);
  useLayoutEffect(() => {
    const refocused = shown.current?.focusing !== focusing;
    if (box.width === 0 || box.height === 0 || (shown.current?.framing === framing && !refocused)) return;
    shown.current = { framing, focusing };
    if (!userMoved) fit(minFitScale);
    else if (focus && refocused) moveCamera((from) => reveal(from, focus, box));
    else moveCamera(limit);
  });

  function fit(min: number): void {
    moveCamera((from) => fitCamera({ width, height }, box, { min, max: maxFitScale }, focus, from));
  }

  const zoomBy = (factor: number): void => {
    moveCamera((from) => limit(zoomTo(from, clamp(from.k * factor, ...scales), box)));
    setUserMoved(true);
  };

  const showsAllNext = !userMoved && wholeScale < minFitScale;
  const refit = (): void => {
    fit(showsAllNext ? 0 : minFitScale);
    setUserMoved(showsAllNext);
  };

  /** The browser cannot scroll a drawing to what the keyboard has reached. */
  const followKeyboard = ({ target, currentTarget }: FocusEvent<SVGSVGElement>): void => {
    if (!contentRef.current || !target.matches(':focus-visible') || target === currentTarget) return;
    const drawn = new DOMMatrix(getComputedStyle(contentRef.current).transform);
    const [item, frame] = [target.getBoundingClientRect(), currentTarget.getBoundingClientRect()];
    // Presenting magnifies the whole page.
    const magnified = frame.width / box.width;
    const inContent = {
      x: ((item.x - frame.x) / magnified - drawn.e) / drawn.a,
      y: ((item.y - frame.y) / magnified - drawn.f) / drawn.a,
      width: item.width / magnified / drawn.a,
      height: item.height / magnified / drawn.a,
    };
    moveCamera((from) => reveal(from, inContent, box));
  };

  const panBy = ([right, down]: readonly number[]): void => {
    moveCamera(({ x, y, k }) => limit({ x: x + right * PAN_STEP_PX, y: y + down * PAN_STEP_PX, k }));
    setUserMoved(true);
  };

  const onKeyDown = (event: KeyboardEvent): void => {
    const { key } = event;
    if (event.altKey || event.ctrlKey || event.metaKey) return;
    const pan = event.shiftKey && PANS.get(key);
    if (pan) panBy(pan);
    else if (key === '+' || key === '=') zoomBy(ZOOM_STEP);
    else if (key === '-') zoomBy(1 / ZOOM_STEP);
    else if (key === '0') refit();
    else return;
    event.preventDefault();
  };

  const buttons = [
    { name: 'Zoom in', Icon: Plus, onClick: () => zoomBy(ZOOM_STEP) },
    { name: 'Zoom out', Icon: Minus, onClick: () => zoomBy(1 / ZOOM_STEP) },
    {
      name: showsAllNext ? 'Show all' : wholeScale < minFitScale ? 'Reset the view' : 'Fit',
      Icon: Scan,
      onClick: refit,
    },
  ];
  return (
    <div
      className="zoomable"
      ref={boxRef}
      onKeyDown={onKeyDown}
      data-cropped={userMoved || showsAllNext || undefined}
    >
      <svg ref={svgRef} role="group" aria-label={label} aria-description={KEYS} onFocus={followKeyboard}>
        <g ref={contentRef} className="zoomable-content">
          {children}
        </g>
      </svg>
      <div className="zoomable-buttons">
        {buttons.map(({ name, Icon, onClick }, index) => (
          <button key={index} type="button" aria-label={name} title={name} onClick={onClick}>
            <Icon size={13} aria-hidden />
          </button>
        ))}
      </div>
    </div>
  );
}
