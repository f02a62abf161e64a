// Colours are plain attributes, so a file looks right in any program. Each element also gets a class, and a
// page that includes `themeCss()` can set a colour NAME through the variable `--picture-NAME`.

export const COLOURS = {
  paper: '#ffffff',
  ink: '#1c1e21',
  muted: '#666b73',
  rule: '#dfe1e5',
  cell: '#f7f3ea',
  'dark-cell': '#d8c9a9',
  edge: '#8d8574',
  shade: '#c5c9d0',
  highlight: '#f6d860',
  win: '#0b7a55',
  draw: '#5f6b7c',
  loss: '#c2410c',
  'win-tint': '#cfe9dd',
  'draw-tint': '#f1f2f4',
  'loss-tint': '#f9dcc9',
  black: '#24262b',
  white: '#ffffff',
  red: '#d23b33',
  blue: '#2767b8',
  yellow: '#f2c230',
  green: '#3c9a4e',
  grey: '#8b9099',
  slate: '#4d5666',
  orange: '#dd7f12',
  purple: '#8a56ac',
  crimson: '#a81818',
  brown: '#74492a',
  wood: '#f6dfae',
  'dark-wood': '#dcb273',
  board: '#e6c488',
  felt: '#7dba8c',
  frame: '#2c5fb0',
} as const;

export type Colour = keyof typeof COLOURS;

/** The attributes that colour an element. */
export function paint(
  fill: Colour | undefined,
  stroke?: Colour,
  strokeWidth = 1,
): Record<string, string | number> {
  const classes = [fill && `fill-${fill}`, stroke && `stroke-${stroke}`].filter(Boolean);
  return {
    class: classes.join(' '),
    fill: fill ? COLOURS[fill] : 'none',
    ...(stroke && { stroke: COLOURS[stroke], 'stroke-width': strokeWidth }),
  };
}

/** The style sheet that ties pictures in a page to its `--picture-NAME` variables. */
export function themeCss(): string {
  return Object.entries(COLOURS)
    .flatMap(([name, colour]) =>
      ['fill', 'stroke'].map((part) => `svg .${part}-${name}{${part}:var(--picture-${name},${colour})}`),
    )
    .join('');
}
