// Tells a tap from a drag, for mouse, pen and finger alike.
import { useRef, useState } from 'preact/hooks';

/** In pixels of the screen. A finger never taps quite still. */
const LEAST_DRAG = 6;

/** What is being dragged, and how far it has been pulled on the screen. */
export interface Dragged<Item> {
  readonly item: Item;
  readonly x: number;
  readonly y: number;
}

interface DragListener<Item> {
  readonly onTap: (item: Item) => void;
  readonly onPickUp?: (item: Item) => void;
  readonly onRelease: (dragged: Dragged<Item>, event: PointerEvent) => void;
}

interface Dragging<Item> {
  readonly drag: Dragged<Item> | undefined;
  /** The handlers for an item's button. */
  readonly handlersFor: (item: Item, canDrag: boolean) => Record<string, (event: PointerEvent) => void>;
}

export function useDrag<Item>({ onTap, onPickUp, onRelease }: DragListener<Item>): Dragging<Item> {
  const press = useRef<{ x: number; y: number; isDrag: boolean } | undefined>(undefined);
  const [drag, setDrag] = useState<Dragged<Item>>();
  const pulled = (item: Item, { clientX, clientY }: PointerEvent): Dragged<Item> => ({
    item,
    x: clientX - press.current!.x,
    y: clientY - press.current!.y,
  });
  const handlersFor: Dragging<Item>['handlersFor'] = (item, canDrag) => ({
    onPointerDown({ clientX, clientY, currentTarget, pointerId }) {
      press.current = canDrag ? { x: clientX, y: clientY, isDrag: false } : undefined;
      if (canDrag) (currentTarget as Element).setPointerCapture(pointerId);
    },
    onPointerMove(event) {
      if (!press.current || !(event.currentTarget as Element).hasPointerCapture(event.pointerId)) return;
      const next = pulled(item, event);
      if (!press.current.isDrag && Math.hypot(next.x, next.y) < LEAST_DRAG) return;
      if (!press.current.isDrag) onPickUp?.(item);
      press.current.isDrag = true;
      setDrag(next);
    },
    onPointerUp(event) {
      setDrag(undefined);
      if (press.current?.isDrag && drag) onRelease(pulled(item, event), event);
    },
    onPointerCancel: () => setDrag(undefined),
    onClick({ detail }) {
      // A click from the keyboard has no detail.
      if (detail === 0 || !press.current?.isDrag) onTap(item);
    },
  });
  return { drag, handlersFor };
}
