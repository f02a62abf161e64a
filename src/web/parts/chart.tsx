import type { JSX } from 'preact';
import { useLayoutEffect, useRef, useState } from 'preact/hooks';
import type { Picture } from '../../pictures/svg.ts';
import { Drawing } from './figure.tsx';

/** A picture that is drawn to fit its place, so that its text has the same size on any screen. */
export function Chart({ draw, label }: { draw: (width: number) => Picture; label: string }): JSX.Element {
  const frame = useRef<HTMLDivElement>(null);
  const [width, setWidth] = useState(0);
  useLayoutEffect(() => {
    const observer = new ResizeObserver(([{ contentRect }]) => setWidth(contentRect.width));
    observer.observe(frame.current!);
    return () => observer.disconnect();
  }, []);
  return (
    <div ref={frame} class="chart">
      {width > 0 && <Drawing picture={draw(width)} label={label} />}
    </div>
  );
}
