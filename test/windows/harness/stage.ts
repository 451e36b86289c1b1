import { execFileSync } from 'node:child_process';
import { cpSync, existsSync, readFileSync } from 'node:fs';
import path from 'node:path';
import { buildSync } from 'esbuild';
import { globSync } from 'tinyglobby';

const root = path.join(import.meta.dirname, '../../..');
const npmScript = process.env.npm_execpath;

const manifestOf = (folder: string) => JSON.parse(readFileSync(path.join(folder, 'package.json'), 'utf8'));

/** On Windows `npm` is a .cmd file, which would need a shell. */
const npm = (args: string[], cwd: string) => {
  if (!npmScript) throw new Error('Start the tests with `npm run test:windows`.');
  return execFileSync(process.execPath, [npmScript, '--loglevel=error', ...args], { cwd, encoding: 'utf8' });
};

/** Fills `stage` with the unpacked release and the bundled tests. Gives their relative paths. */
export const stagePackage = (stage: string, tests: string[]) => {
  if (!existsSync(path.join(root, 'dist/cli.js'))) throw new Error('There is no build to test. Run `npm run build`.');
  const copy = (name: string) => cpSync(path.join(root, name), path.join(stage, name), { recursive: true });
  const { name, version } = manifestOf(root);
  npm(['pack', '--ignore-scripts', '--pack-destination', stage], root);
  execFileSync('tar', ['-xzf', `${name}-${version}.tgz`, '--strip-components=1'], { cwd: stage });
  // The release holds every dependency but koffi, whose binary differs by platform.
  for (const folder of ['node_modules/koffi', 'node_modules/@koromix']) copy(folder);
  for (const file of globSync('test/**/fixtures', { cwd: root })) copy(file);

  const hosts = ['test/support/scripted-host/revit.mjs', 'test/support/devtools-host/host.mjs'];
  return bundle(stage, [...tests.map((name) => `test/windows/${name}`), ...hosts]).slice(0, tests.length);
};

/** The bundles lie as deep as src/platform and test/support do, so paths from import.meta.dirname still hold. */
export const bundle = (stage: string, entryPoints: string[]) => {
  const { dependencies, optionalDependencies } = manifestOf(root);
  buildSync({
    absWorkingDir: root,
    entryPoints,
    outbase: '.',
    outdir: stage,
    outExtension: { '.js': '.mjs' },
    bundle: true,
    format: 'esm',
    // Otherwise esbuild drops zod's start-up where one file imports it lazily and another does not.
    ignoreAnnotations: true,
    platform: 'node',
    mainFields: ['module', 'main'],
    external: Object.keys({ ...dependencies, ...optionalDependencies }),
    banner: { js: "const require = process.getBuiltinModule('module').createRequire(import.meta.url);" },
  });
  return entryPoints.map((name) => name.replace(/\.ts$/, '.mjs'));
};
