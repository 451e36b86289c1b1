import type { IBufferCell, Terminal } from '@xterm/headless';

type Run = { column: number; cells: number; text: string; colour: string; ground?: string; isBold: boolean };

const [CELL, ROW, MARGIN] = [8.4, 18, 14];
const FONTS = "'Cascadia Mono',Menlo,Consolas,'DejaVu Sans Mono',monospace";
const SCHEMES = { dark: { paper: '#15171c', ink: '#dcdfe4' }, light: { paper: '#ffffff', ink: '#1f2328' } };
// Borders are drawn, from a cell's top left corner, because fonts leave gaps between them.
const STROKES: Record<string, string> = {
  '─': 'm0 9h8.4',
  '│': 'm4.2 0v18',
  '┃': 'm3.2 0v18m1-18v18m1-18v18',
  '▌': 'm1 0v18m1-18v18m1-18v18',
  '╭': 'm8.4 9q-4.2 0-4.2 4.2v4.8',
  '╮': 'm0 9q4.2 0 4.2 4.2v4.8',
  '╰': 'm8.4 9q-4.2 0-4.2-4.2v-4.8',
  '╯': 'm0 9q4.2 0 4.2-4.2v-4.8',
};

/** A picture of an emulated terminal's screen, without its last row. */
export const terminalSvg = (terminal: Terminal, scheme: keyof typeof SCHEMES = 'dark'): string => {
  const [width, height] = [round(terminal.cols * CELL + 2 * MARGIN), (terminal.rows - 1) * ROW + 2 * MARGIN];
  const rows = Array.from({ length: terminal.rows - 1 }, (_, row) =>
    runsOf(terminal, row, SCHEMES[scheme])
      .map((run) => draw(run, MARGIN + row * ROW))
      .join(''),
  );
  return [
    `<svg xmlns="http://www.w3.org/2000/svg" viewBox="0 0 ${width} ${height}" width="${width}" height="${height}" font-family="${FONTS}" font-size="14">`,
    `<rect width="${width}" height="${height}" rx="10" fill="${SCHEMES[scheme].paper}"/>`,
    ...rows,
    '</svg>\n',
  ].join('\n');
};

const runsOf = (terminal: Terminal, row: number, { paper, ink }: { paper: string; ink: string }): Run[] => {
  const line = terminal.buffer.active.getLine(terminal.buffer.active.baseY + row);
  const runs: Run[] = [];
  for (let column = 0; column < terminal.cols; column++) {
    const cell = line?.getCell(column);
    if (!cell || cell.getWidth() === 0) continue;
    const run = { column, cells: cell.getWidth(), text: cell.getChars() || ' ', ...lookOf(cell, paper, ink) };
    const last = runs.at(-1);
    const looksAlike = last?.colour === run.colour && last.ground === run.ground && last.isBold === run.isBold;
    if (last && looksAlike && kindOf(last.text) === kindOf(run.text)) {
      last.text += run.text;
      last.cells += run.cells;
    } else runs.push(run);
  }
  return runs;
};

const kindOf = (text: string): string => (text.startsWith(' ') || text.charAt(0) in STROKES ? text.charAt(0) : 'word');

const lookOf = (cell: IBufferCell, paper: string, ink: string): Pick<Run, 'colour' | 'ground' | 'isBold'> => {
  const colour = cell.isFgDefault() ? ink : cubeColour(cell.getFgColor());
  const ground = cell.isBgDefault() ? undefined : cubeColour(cell.getBgColor());
  return {
    isBold: Boolean(cell.isBold()),
    ...(cell.isInverse() ? { colour: paper, ground: colour } : { colour, ground }),
  };
};

const draw = ({ column, cells, text, colour, ground, isBold }: Run, y: number): string => {
  const [x, width] = [round(MARGIN + column * CELL), round(cells * CELL)];
  const back = ground ? `<rect x="${x}" y="${y}" width="${round(width + 0.6)}" height="${ROW}" fill="${ground}"/>` : '';
  const stroke = STROKES[text.charAt(0)];
  if (text.trim() === '') return back;
  if (stroke) {
    const each = [...text].map((_, index) => `M${round(x + index * CELL)} ${y}${stroke}`).join('');
    return `${back}<path d="${text.startsWith('─') ? `M${x} ${y + 9}h${width}` : each}" fill="none" stroke="${colour}" stroke-width="1.2"/>`;
  }
  const escaped = text.replaceAll('&', '&amp;').replaceAll('<', '&lt;');
  return `${back}<text x="${x}" y="${y + 13.5}" textLength="${width}" fill="${colour}"${isBold ? ' font-weight="bold"' : ''}>${escaped}</text>`;
};

/** Colours 16 to 255, which are the same in every terminal. */
const cubeColour = (index: number): string => {
  const level = (step: number): number => (step === 0 ? 0 : 55 + 40 * step);
  const channels =
    index >= 232
      ? Array(3).fill(8 + 10 * (index - 232))
      : [36, 6, 1].map((unit) => level(Math.floor((index - 16) / unit) % 6));
  return `#${Buffer.from(channels).toString('hex')}`;
};

const round = (value: number): number => Math.round(value * 10) / 10;
