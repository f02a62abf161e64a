import type { ComponentChildren, JSX } from 'preact';
import { toSvg, type Picture } from '../../pictures/svg.ts';
import { IconButton } from './icon.tsx';

export function download(name: string, contents: string, type: string): void {
  const href = URL.createObjectURL(new Blob([contents], { type }));
  Object.assign(document.createElement('a'), { href, download: name }).click();
  setTimeout(() => URL.revokeObjectURL(href), 10_000);
}

export function downloadPicture(picture: Picture, label: string): void {
  const name =
    label
      .toLowerCase()
      .match(/[\p{L}\d]+/gu)
      ?.slice(0, 8)
      .join('-') ?? 'diagram';
  download(`${name}.svg`, toSvg(picture, label), 'image/svg+xml');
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

interface Props {
  readonly title: string;
  readonly about?: ComponentChildren;
  /** Offered for download. */
  readonly picture?: () => Picture;
  readonly children: ComponentChildren;
}

export function Figure({ title, about, picture, children }: Props): JSX.Element {
  return (
    <section class="card">
      <header>
        <h3>{title}</h3>
        {picture && (
          <IconButton
            icon="download"
            label={`Download as SVG: ${title}`}
            onClick={() => downloadPicture(picture(), title)}
          />
        )}
      </header>
      {about && <p class="muted small">{about}</p>}
      {children}
    </section>
  );
}
