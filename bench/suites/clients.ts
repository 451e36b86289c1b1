import path from 'node:path';
import type { Sandbox } from '../../test/support/sandbox.ts';
import { type Figure, sideBySide, time } from '../measure.ts';

const OTHER = { command: 'npx', args: ['-y', 'other'], env: { KEY: 'x' } };

// What pyRevit's own installer does to a JSON file: parse it and write it anew.
const REWRITE = `const fs = require('fs'), file = process.argv[1], config = JSON.parse(fs.readFileSync(file, 'utf8'));
fs.writeFileSync(file + '.new', JSON.stringify(config, null, 2), { flush: true });`;

export const measure = async (sandbox: Sandbox): Promise<Figure[]> => {
  const user = (file: string): string => path.join(sandbox.env.HOME, file);
  const run = (words: string) => (): Promise<number> =>
    time(async () => {
      const { code, stderr } = await sandbox.run(['mcp', ...words.split(' ')]);
      if (code !== 0) throw new Error(stderr);
    });
  const node =
    (...args: string[]) =>
    (): Promise<number> =>
      time(() => sandbox.node(args).ended);
  const figure = (feature: string, ours: number, baselineName: string, baseline: number, limit?: number): Figure => ({
    feature,
    via: 'CLI',
    ours,
    unit: 'ms',
    baseline,
    baselineName,
    limit,
  });

  sandbox.write(user('.claude.json'), claudeFile(0.1));
  sandbox.write(user('.codex/config.toml'), 'model = "x"\n\n[mcp_servers.other]\ncommand = "npx"\n');
  sandbox.write(user('.cursor/mcp.json'), JSON.stringify({ mcpServers: { other: OTHER } }));
  const commands = ['install claude', 'install codex', 'status', 'uninstall --all'];
  const [bare, ...usual] = await sideBySide(9, node('-e', ''), ...commands.map(run));

  const large = async (megabytes: number): Promise<number[]> => {
    const file = sandbox.write(user('.claude.json'), claudeFile(megabytes));
    return sideBySide(3, run('install claude'), run('uninstall claude'), node('-e', REWRITE, file));
  };
  const [tenth] = await large(2);
  const [install, uninstall, rewrite] = await large(20);
  return [
    ...commands.map((words, index) => figure(`mcp ${words}`, usual[index], 'bare Node start', bare, 3)),
    figure('mcp install, 20 MB .claude.json', install, 'the same at 2 MB', tenth, 10),
    figure('mcp install, 20 MB .claude.json', install, 'parse and rewrite in Node, no backup', rewrite),
    figure('mcp uninstall, 20 MB .claude.json', uninstall, 'parse and rewrite in Node, no backup', rewrite),
  ];
};

/** Prompt history by project, with the servers last. */
const claudeFile = (megabytes: number): string => {
  const history = Array.from({ length: 40 }, (_, index) => ({
    display: `Count the "Türen" on level ${index} in C:\\Projects\\Tower {draft}, then list those without a Mark`,
    pastedContents: {},
  }));
  const projects = Array.from({ length: megabytes * 143 }, (_, index) => [`C:\\Projects\\${index}`, { history }]);
  return JSON.stringify({ projects: Object.fromEntries(projects), mcpServers: { other: OTHER } }, undefined, 2);
};
