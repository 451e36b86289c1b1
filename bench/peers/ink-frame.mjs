// Ink's own cost: two bordered panes of plain rows that fill the window, with a selection that any key moves.
// With `hello` it draws one line instead.
Promise.withResolvers ??= () => {
  const settlers = {};
  const promise = new Promise((resolve, reject) => Object.assign(settlers, { resolve, reject }));
  return { promise, ...settlers };
};
const [{ Box, render, Text, useInput, useWindowSize }, { createElement: h, useState }] = await Promise.all([
  import('ink'),
  import('react'),
]);

const Frame = () => {
  const { columns, rows } = useWindowSize();
  const [selected, select] = useState(0);
  useInput(() => select((before) => (before + 1) % (rows - 3)));
  const line = (index) => `09:15:${index}  ok  agent  read  Run ${index} `.padEnd(columns / 2 - 2, 'of the day ');
  const pane = (first) =>
    h(
      Box,
      { borderStyle: 'round', flexDirection: 'column', width: columns / 2, height: rows - 1 },
      Array.from({ length: rows - 3 }, (_, row) =>
        h(Text, { key: row, wrap: 'truncate', inverse: first + row === selected }, line(first + row)),
      ),
    );
  return h(Box, null, pane(0), pane(rows));
};

if (process.argv.includes('hello')) render(h(Text, null, 'Hello, world'));
else render(h(Frame), { alternateScreen: true, incrementalRendering: true, interactive: true, maxFps: 1000 });
