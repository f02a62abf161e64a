import type { ComponentChildren, JSX } from 'preact';

interface Props {
  readonly label: string;
  /** The first row and the first column are heads. */
  readonly rows: readonly (readonly ComponentChildren[])[];
}

/** A table, which scrolls sideways where it does not fit. */
export function Rows({ label, rows: [heads, ...rows] }: Props): JSX.Element {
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
