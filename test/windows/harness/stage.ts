import { cpSync, existsSync, readFileSync } from 'node:fs';
import path from 'node:path';
import { buildSync } from 'esbuild';
import { globSync } from 'tinyglobby';

const root = path.join(import.meta.dirname, '../../..');

export const manifestOf = (folder: string) => JSON.parse(readFileSync(path.join(folder, 'package.json'), 'utf8'));

/** Fills `stage` with the package as it is installed, and the bundled tests. Gives their relative paths. */
export const stagePackage = (stage: string, tests: string[]) => {
  if (!existsSync(path.join(root, 'dist/cli.js'))) throw new Error('There is no build to test. Run `npm run build`.');
  const copy = (name: string) => cpSync(path.join(root, name), path.join(stage, name), { recursive: true });
  const { files, dependencies } = manifestOf(root);
  for (const file of globSync([...files, 'package.json', 'test/**/fixtures'], { cwd: root })) copy(file);
  for (const folder of installedDependencies('.')) copy(folder);

  // The bundles lie as deep as src/platform and test/support do, so paths from import.meta.dirname still hold.
  buildSync({
    absWorkingDir: root,
    entryPoints: [...tests.map((name) => `test/windows/${name}`), 'test/support/scripted-host/revit.mjs'],
    outbase: '.',
    outdir: stage,
    outExtension: { '.js': '.mjs' },
    bundle: true,
    format: 'esm',
    platform: 'node',
    mainFields: ['module', 'main'],
    external: Object.keys(dependencies),
    banner: { js: "const require = process.getBuiltinModule('module').createRequire(import.meta.url);" },
  });
  return tests.map((name) => `test/windows/${name.replace(/\.ts$/, '.mjs')}`);
};

const installedDependencies = (folder: string): string[] => {
  const { dependencies, optionalDependencies } = manifestOf(path.join(root, folder));
  return Object.keys({ ...dependencies, ...optionalDependencies })
    .map((name) => `node_modules/${name}`)
    .filter((dependency) => existsSync(path.join(root, dependency)))
    .flatMap((dependency) => [dependency, ...installedDependencies(dependency)]);
};
