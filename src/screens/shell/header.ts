import { chip, clip, fit, join, type Line, line, muted, onGround, span, spread, widthOf } from '../kit/line.ts';
import { ageOf } from '../kit/times.ts';
import { wrap } from '../kit/wrap.ts';
import { alerts } from '../live/attention.ts';
import { type HostState, nameOf, status } from '../live/status.ts';
import { navigation } from './navigation.ts';
import { state } from './store.ts';

const DOT = muted(' · ');

/** The screens, each host, the rules in force, and whatever needs a person. */
export const drawHeader = (width: number, height: number): Line[] => {
  const rules = rulesLine();
  const top = [tabs(true, true), tabs(false, true)].find((row) => widthOf(row) <= width) ?? tabs(false, false);
  const rulesFitOnTop = widthOf(top) + widthOf(rules) + 2 <= width;
  const below = flow([...hostLines(), ...(rulesFitOnTop ? [] : [rules])], width - 1, height < 20 ? 2 : 4);
  return [
    rulesFitOnTop ? spread(top, line(rules, ' '), width) : clip(top, width),
    ...below.map((row) => line(' ', row)),
    ...drawAlerts(width, height < 20 ? 2 : 3),
  ];
};

export const hostLines = ({ withAge = true } = {}): Line[] =>
  status.hosts.length > 0
    ? status.hosts.map((host) => hostLine(host, withAge))
    : [[muted(status.isKnown ? '○ No Revit is running' : '○')]];

export const rulesLine = (): Line => {
  const { config, restrictions, problem } = status;
  return join(
    [
      problem && !restrictions.includes('settings unreadable') && span('settings unreadable', 'alarm'),
      ...restrictions.map((label) => span(label, 'person')),
      config && !config.enabled && status.hosts.length === 0 && span('host off', 'warning'),
      config && line(muted('policy '), span(config.policy, config.policy === 'auto' ? 'person' : 'strong')),
      config?.reckless && span('reckless', 'alarm'),
      config && muted(config.engine),
    ],
    DOT,
  );
};

export const hostLine = (
  { host, sighting: { context, session, trouble }, queue }: HostState,
  withAge: boolean = true,
): Line => {
  const seenAt = context?.at ?? session?.at;
  const known = join(
    [
      queue.length > 0 && span(queue.length > 1 ? `busy, ${queue.length - 1} queued` : 'busy', 'wait'),
      context ? (context.document?.title ?? muted('no document')) : muted('document not seen yet'),
      session && span(`session ${session.state}`, session.state === 'active' ? 'plain' : 'warning'),
      // It may read another config, wait for a Yes in Revit, or have been started with a policy of its own.
      context?.policy &&
        context.policy !== status.config?.policy &&
        span(`reported policy ${context.policy}`, 'warning'),
      withAge && seenAt !== undefined && muted(ageOf(seenAt)),
    ],
    DOT,
  );
  const name = line(span('● ', trouble ? 'warning' : 'good'), span(nameOf(host), 'strong'));
  return line(name, host.practice && muted(' (not Revit)'), ' ', known);
};

const tabs = (withBrand: boolean, withNames: boolean): Line =>
  line(
    withBrand && span(' pyrevit-tui ', 'heading'),
    navigation.screens.flatMap(({ name }, index) => {
      if (name === navigation.name) return chip(`${index + 1} ${name}`, 'accent');
      return line(span(` ${index + 1} `, 'accent'), withNames && muted(`${name} `));
    }),
  );

/** As many items to a row as fit. With too many rows, they share the room evenly. */
const flow = (items: Line[], width: number, maxRows: number): Line[] => {
  const rows: Line[] = [];
  for (const item of items) {
    const last = rows.at(-1);
    if (last && widthOf(last) + 3 + widthOf(item) <= width) last.push(...line('   ', item));
    else rows.push([...clip(item, width)]);
  }
  if (rows.length <= maxRows) return rows;
  const others = items.slice(0, -1);
  const perRow = Math.ceil(others.length / (maxRows - 1));
  const shared = Array.from({ length: Math.ceil(others.length / perRow) }, (_, row) =>
    others
      .slice(row * perRow, (row + 1) * perRow)
      .flatMap((item) => line(fit(item, Math.floor(width / perRow) - 1), ' ')),
  );
  return [...shared, clip(items.at(-1) ?? [], width)];
};

const drawAlerts = (width: number, maxRows: number): Line[] => {
  const all = alerts();
  const rowsEach = Math.max(1, Math.floor(maxRows / all.length));
  return all.slice(0, maxRows).flatMap(({ label, text, hint, ground }, index) => {
    const more = index === maxRows - 1 && all.length > maxRows ? ` +${all.length - maxRows} more` : '';
    const end = span(` ${state.dialogs.length > 0 ? '' : (hint ?? '')}${more} `, 'ink');
    const rows = wrap([span(`${label}  ${text}`, 'ink')], width - end.width - 1);
    const shown = [...rows.slice(0, rowsEach - 1), rows.slice(rowsEach - 1).flat()].filter((row) => row.length > 0);
    return shown.map((row, at) => onGround(spread(line(' ', row), at === 0 && end, width), ground));
  });
};
