import { listSkills, type Skill, type SkippedSkill } from '../knowledge/skills/catalog.ts';
import { readSkill } from '../knowledge/skills/read.ts';
import { switchSkills } from '../knowledge/skills/switches.ts';
import { facts, lazily, paragraph, section, stack } from './kit/blocks.ts';
import { fit, hanging, type Line, line, muted, type Span, span } from './kit/line.ts';
import type { Lines } from './kit/pager.ts';
import { cloneHint } from './live/status.ts';
import { Browser, type View } from './shell/browser.ts';
import { confirm } from './shell/dialog.ts';
import { Rows } from './shell/rows.ts';
import type { Notice } from './shell/store.ts';

type Item = Skill | SkippedSkill;

let user = { areOn: false, folder: '' };

const rows = new Rows<Item>(() => {
  const { skills, skipped, user_skills: areOn, user_folder: folder } = listSkills(cloneHint());
  user = { areOn, folder };
  return [...skills, ...skipped];
});

const stateOf = (item: Item): Span => {
  if ('reason' in item) return span('× skipped', 'warning');
  return item.enabled ? span('✓ on', 'good') : muted(item.switched_off ? '○ off' : '○ all off');
};

const row = (item: Item): Line =>
  line(
    fit(stateOf(item), 10),
    fit(item.name, 22),
    ' ',
    fit(muted(item.source), 12),
    muted('reason' in item ? item.reason : item.description),
  );

/** As it is written, so that a person reads just what an agent would. */
const markdown = (text: string): Lines =>
  lazily(text, (source) => {
    if (/^#{1,6} /.test(source)) return [span(source, 'heading')];
    const [, lead = '', rest = ''] = source.match(/^(\s*(?:[-*] |\d+\. )?)(.*)$/s) ?? [];
    const parts = rest.split(/(`[^`]+`)/).map((part, index) => span(part, index % 2 ? 'string' : 'plain'));
    return [hanging(lead, 'muted'), ...parts];
  });

const read = (item: Item): Lines => {
  if ('reason' in item) return stack(paragraph(item.reason, 'warning'), facts([['Folder', item.folder]]));
  const textOf = (file?: string): Lines => markdown(readSkill(item.name, file, cloneHint()).text);
  return stack(textOf(), ...item.files.map((file) => section(file, textOf(file))));
};

const about = (item: Item): Lines =>
  facts([
    ['Name', item.name],
    ['State', stateOf(item)],
    ['Description', 'description' in item && item.description],
    ['Source', item.source],
    ['Folder', item.folder],
    ['SHA-256', 'sha256' in item && item.sha256],
    ['Your skills', user.folder],
  ]);

const switchTo = async (on: boolean, name?: string): Promise<Notice | undefined> => {
  const what = name ?? 'user skills';
  const body = paragraph(`Agents will read ${what} and follow what is written there.\nFolder: ${user.folder}`);
  if (on && !(await confirm(`Switch ${what} on?`, body, 'Switch on'))) return undefined;
  await switchSkills(name ? [name] : [], on, cloneHint());
  rows.refresh();
  const caveat = name && on && !user.areOn ? ' User skills as a whole are still off: U switches them on.' : '';
  return {
    text: `Switched ${what} ${on ? 'on' : 'off'}.${caveat}`,
    cli: `skills ${on ? 'enable' : 'disable'} ${name ?? ''}`.trim(),
  };
};

export const view: View = new Browser<Item>({
  title: 'Skills',
  enter: () => rows.poll(),
  items: () => rows.items,
  idOf: ({ folder }) => folder,
  nameOf: ({ name }) => name,
  columns: () => [muted('STATE     SKILL                  SOURCE      DESCRIPTION')],
  row,
  note: () => span(`user skills ${user.areOn ? 'on' : 'off'}`, user.areOn ? 'good' : 'muted'),
  tabs: [
    { name: 'Text', load: read },
    { name: 'About', load: about },
  ],
  cli: (item) => ('reason' in item ? 'skills list' : `skills show ${item.name}`),
  empty: () => rows.explainNone(paragraph('No skills were found.', 'muted')),
  actions: [
    {
      keys: ['space'],
      label: 'on/off',
      help: 'Switch this user skill off, or on after a question',
      cli: 'skills enable <name>',
      when: (item) => item.source === 'user' && !('reason' in item),
      run: (item) => switchTo('switched_off' in item && item.switched_off, item.name),
    },
  ],
  keys: [
    {
      keys: ['U'],
      label: 'all user skills',
      help: 'Switch user skills as a whole off, or on after a question',
      cli: 'skills enable',
      run: () => switchTo(!user.areOn),
    },
  ],
});
