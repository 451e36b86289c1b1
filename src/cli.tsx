import { runProgram } from './commands/program.ts';

// Zod compiles each schema at its first use. Most check one value, and compiling takes longer than that check.
// This is its way to be configured without being loaded.
Object.assign(globalThis, { __zod_globalConfig: { jitless: true } });

void runProgram(process.argv.slice(2));
