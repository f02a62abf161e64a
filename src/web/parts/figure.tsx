import { signal } from '@preact/signals';
import type { ComponentChildren, JSX } from 'preact';
import { useLayoutEffect, useRef, useState } from 'preact/hooks';
import { titleWithSettings } from '../../core/options.ts';
import { sheetPicture, titled } from '../../pictures/sheet.ts';
import { toSvg, type Picture } from '../../pictures/svg.ts';
import type { Description, Exhibit } from '../worker/catalogue.ts';
import type { Reference } from '../worker/context.ts';
import { Anchor, IconButton } from './controls.tsx';

export function download(name: string, contents: string, type: string): void {
  const href = URL.createObjectURL(new Blob([contents], { type }));
  Object.assign(document.createElement('a'), { href, download: name }).click();
  setTimeout(() => URL.revokeObjectURL(href), 10_000);
}

/** A file's name, without its extension, from the first words of a title. */
export function fileStem(title: string): string | undefined {
  return title
    .toLowerCase()
    .replace(/['’]/g, '')
    .match(/[\p{L}\p{M}\d]+/gu)
    ?.slice(0, 8)
    .join('-');
}

export function variantLabel({ title, settings }: Description): string {
  return titleWithSettings(title, settings);
}

/** The variant that the page shows. A saved figure names it, so that the file reads on its own. */
export const shownVariant = signal<Description | undefined>(undefined);

function subtitleOf(about: ComponentChildren): string {
  const lines = [shownVariant.value && variantLabel(shownVariant.value), about];
  return lines.filter((line) => typeof line === 'string').join('\n');
}

export function downloadPicture(picture: Picture, label: string): void {
  download(`${fileStem(label) ?? 'diagram'}.svg`, toSvg(picture, label), 'image/svg+xml');
}

/** Markup from `pictures/`, which escapes all text. Nothing else may be given to it. */
export function Markup({ body }: { body: string }): JSX.Element {
  return <g dangerouslySetInnerHTML={{ __html: body }} />;
}

/** Without a label it is decoration, and hidden from screen readers. */
export function Drawing({ picture, label }: { picture: Picture; label?: string }): JSX.Element {
  const { width, height, body } = picture;
  return (
    <svg
      class="drawing"
      viewBox={`0 0 ${width} ${height}`}
      role="img"
      aria-label={label}
      aria-hidden={!label}
    >
      <Markup body={body} />
    </svg>
  );
}

interface FigureProps {
  readonly title: string;
  readonly about?: ComponentChildren;
  /** Offered for download. */
  readonly picture?: () => Picture;
  /** Whether the picture bears a title of its own. Otherwise the file gets this one. */
  readonly isTitled?: boolean;
  readonly children: ComponentChildren;
}

export function Figure({ title, about, picture, isTitled, children }: FigureProps): JSX.Element {
  return (
    <section class="card">
      <header>
        <h3>{title}</h3>
        {picture && (
          <IconButton
            icon="download"
            label={`Download as SVG: ${title}`}
            onClick={() =>
              downloadPicture(
                isTitled ? picture() : titled(picture(), { title, subtitle: subtitleOf(about) }),
                title,
              )
            }
          />
        )}
      </header>
      {about && <p class="muted small">{about}</p>}
      {children}
    </section>
  );
}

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

interface RowsProps {
  readonly label: string;
  /** The first row and the first column are heads. */
  readonly rows: readonly (readonly ComponentChildren[])[];
}

/** A table, which scrolls sideways where it does not fit. */
export function Rows({ label, rows: [heads, ...rows] }: RowsProps): JSX.Element {
  return (
    <div class="rows" role="region" aria-label={label} tabIndex={0}>
      <table>
        <thead>
          <tr>
            {heads.map((head) => (
              <th scope="col">{head}</th>
            ))}
          </tr>
        </thead>
        <tbody>
          {rows.map(([head, ...cells]) => (
            <tr>
              <th scope="row">{head}</th>
              {cells.map((cell) => (
                <td>{cell}</td>
              ))}
            </tr>
          ))}
        </tbody>
      </table>
    </div>
  );
}

interface SheetProps {
  readonly reference: Reference;
  readonly title: string;
  readonly about?: ComponentChildren;
  readonly exhibits: readonly Exhibit[];
}

/** Small diagrams in rows. Each opens on the board. */
export function Sheet({ reference, title, about, exhibits }: SheetProps): JSX.Element {
  return (
    <Figure
      title={title}
      about={about}
      picture={() => sheetPicture(exhibits, { title, subtitle: subtitleOf(about) })}
      isTitled
    >
      <ul class="sheet">
        {exhibits.map(({ position, picture, caption }) => (
          <li style={{ '--width': `${picture.width}px` }}>
            <Anchor to={{ ...reference, position }}>
              <Drawing picture={picture} label={position} />
              {caption?.join(' ')}
            </Anchor>
          </li>
        ))}
      </ul>
    </Figure>
  );
}
