// `npm run docs`: writes the reference pages from the declarations of the tools and commands.
import { writeFileSync } from 'node:fs';
import { packagePath } from '../src/platform/paths.ts';
import { referencePages } from './reference-pages.ts';

for (const [name, text] of Object.entries(await referencePages())) writeFileSync(packagePath('docs', name), text);
