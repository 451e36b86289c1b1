// Under Wine, process.stdout and stderr throw EBADF when they are Linux pipes, but plain writes work. So the real
// program runs as a child with Windows pipes, and its bytes are copied across.
const { spawn } = require('node:child_process');
const { writeSync } = require('node:fs');

// Node's own stream code compares against these two getters, which would throw.
for (const name of ['stdout', 'stderr']) Object.defineProperty(process, name, { value: null });

const copyTo = (fd) => (chunk) => {
  for (let at = 0; at < chunk.length; ) at += writeSync(fd, chunk, at);
};

const child = spawn(process.execPath, process.argv.slice(2), { stdio: ['ignore', 'pipe', 'pipe'] });
child.stdout.on('data', copyTo(1));
child.stderr.on('data', copyTo(2));
child.on('close', (code) => process.exit(code ?? 1));
