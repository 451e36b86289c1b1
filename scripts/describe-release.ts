// npm run package:describe -- <folder> <download address>
import { writeChecksums, writeWingetManifest } from './package/manifests.ts';

const [folder, address] = process.argv.slice(2);
if (!folder || !address) throw new Error('Name the folder of the release, and the address of its downloads.');
writeChecksums(folder);
writeWingetManifest(folder, address);
