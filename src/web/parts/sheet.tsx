import type { ComponentChildren, JSX } from 'preact';
import { sheetPicture } from '../../pictures/sheet.ts';
import type { Exhibit } from '../worker/exhibit.ts';
import type { Reference } from '../worker/context.ts';
import { Anchor } from './anchor.tsx';
import { Drawing, Figure } from './figure.tsx';

interface Props {
  readonly reference: Reference;
  readonly title: string;
  readonly about?: ComponentChildren;
  readonly exhibits: readonly Exhibit[];
}

/** Small diagrams in rows. Each opens on the board. */
export function Sheet({ reference, title, about, exhibits }: Props): JSX.Element {
  return (
    <Figure title={title} about={about} picture={() => sheetPicture(exhibits, { title })}>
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
