// The commands of pyRevit's own `agent` that call one method of the host, with its flags.
import { Argument, Command, type CommandUnknownOpts } from '@commander-js/extra-typings';
import { documentOption, jsonOption, numberIn, oneOf, revitOption } from './options.ts';

const work = (): Promise<typeof import('./agent/methods.ts')> => import('./agent/methods.ts');

const action = <Word extends string>(words: readonly Word[]): Argument<'<action>', undefined, Word> =>
  new Argument('<action>', words.join(', ')).argParser(oneOf(words));

export const hostMethodCommands = (): CommandUnknownOpts[] => {
  const capture = new Command('capture')
    .description('take a PNG of a view, and print where it is as JSON')
    .argument('[view]', 'a name, sheet number or id, or 3d for a temporary view (default: the active one)')
    .option('--view-type <type>', 'such as FloorPlan, to choose among views that share a name')
    .option('--mode <m>', 'export, viewport or screen', oneOf(['export', 'viewport', 'screen'] as const))
    .option('--width <pixels>', 'default: 1280', numberIn(320, 2400))
    .option('--out <file>', 'also write the image to this .png file')
    .addOption(documentOption())
    .addOption(revitOption())
    .action(async (view, options) => (await work()).capture(view, options));

  const inspect = new Command('inspect')
    .description('describe up to 50 elements, as JSON')
    .argument('<id...>', 'element ids')
    .option('--no-parameters', 'leave their parameters out')
    .addOption(documentOption())
    .addOption(revitOption())
    .action(async (ids, options) => (await work()).inspect(ids, options));

  const lookup = new Command('lookup')
    .description('what the running Revit knows of an API type or member, as JSON')
    .argument('<name>', 'such as Wall or Wall.Create')
    .addOption(revitOption())
    .action(async (name, options) => (await work()).lookup(name, options));

  const session = new Command('session')
    .description("show, ask for, pause or end Revit's agent session. Only a click in Revit starts or resumes one")
    .addArgument(action(['status', 'request', 'pause', 'end'] as const))
    .option('--reason <text>', 'with request: shown to the user in Revit')
    .addOption(revitOption())
    .action(async (word, options) => (await work()).session(word, options));

  const record = new Command('record')
    .description('record what happens in Revit, for an agent to read with get_recording. Needs pyRevit 7.2')
    .addArgument(action(['start', 'stop', 'status'] as const))
    .option('--no-screenshots', 'take no pictures of the active view')
    .option('--screenshot-interval <seconds>', 'default: 5', numberIn(0, 3600))
    .option('--max-screenshots <n>', 'default: 20', numberIn(0, 100))
    .option('--max-events <n>', 'default: 5000', numberIn(1, 20_000))
    .option('--max-duration <seconds>', 'default: 1800', numberIn(1, 14_400))
    .addOption(revitOption())
    .action(async (word, options) => (await work()).record(word, options));

  const recordings = new Command('recordings')
    .description('list the recordings, newest first; works with Revit closed')
    .option('--limit <n>', 'how many', numberIn(1, 1_000_000), 20)
    .addOption(jsonOption())
    .action(async (options) => (await import('./agent/recordings.ts')).recordings(options));

  const alwaysJson: CommandUnknownOpts[] = [capture, inspect, lookup, session, record];
  return [...alwaysJson.map((command) => command.addOption(jsonOption().hideHelp())), recordings];
};
