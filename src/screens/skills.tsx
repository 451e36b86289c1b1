import type { ReactNode } from 'react';
import { listSkills, type Skill, type SkippedSkill } from '../knowledge/skills/catalog.ts';
import { readSkill } from '../knowledge/skills/read.ts';
import { switchSkills } from '../knowledge/skills/switches.ts';
import { Each, Facts, linesOf, Paragraph, Section, Stack } from './components/document.tsx';
import { cloneHint } from './live/status.ts';
import { Browser, type View } from './shell/browser.tsx';
import { confirm } from './shell/dialog.tsx';
import { Rows } from './shell/rows.ts';
import type { Notice } from './shell/store.ts';
import { muted, toned, type Words } from './text/words.ts';

type Item = Skill | SkippedSkill;

let user = { areOn: false, folder: '' };

const rows = new Rows<Item>(() => {
  const { skills, skipped, user_skills: areOn, user_folder: folder } = listSkills(cloneHint());
  user = { areOn, folder };
  return [...skills, ...skipped];
});

const stateOf = (item: Item): Words => {
  if ('reason' in item) return toned('× skipped', 'warning');
  return item.enabled ? toned('✓ on', 'good') : muted(item.switched_off ? '○ off' : '○ all off');
};

/** As it is written, so that a person reads just what an agent would. */
const markdownLine = (source: string): Words =>
  /^#{1,6} /.test(source)
    ? toned(source, 'heading')
    : source.split(/(`[^`]+`)/).map((part, index) => toned(part, index % 2 ? 'string' : 'plain'));

const read = (item: Item): ReactNode => {
  if ('reason' in item)
    return (
      <Stack>
        <Paragraph tone="warning">{item.reason}</Paragraph>
        <Facts facts={[['Folder', item.folder]]} />
      </Stack>
    );
  const textOf = (file?: string): ReactNode => (
    <Each items={linesOf(readSkill(item.name, file, cloneHint()).text)} line={markdownLine} hang={2} />
  );
  return (
    <Stack>
      {textOf()}
      {item.files.map((file) => (
        <Section key={file} title={file}>
          {textOf(file)}
        </Section>
      ))}
    </Stack>
  );
};

const about = (item: Item): ReactNode => (
  <Facts
    facts={[
      ['Name', item.name],
      ['State', stateOf(item)],
      ['Description', 'description' in item && item.description],
      ['Source', item.source],
      ['Folder', item.folder],
      ['SHA-256', 'sha256' in item && item.sha256],
      ['Your skills', user.folder],
    ]}
  />
);

const switchTo = async (on: boolean, name?: string): Promise<Notice | undefined> => {
  const what = name ?? 'user skills';
  const body = `Agents will read ${what} and follow what is written there.\nFolder: ${user.folder}`;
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
  columns: (width) => [
    { title: 'STATE', width: 9, cell: stateOf },
    { title: 'SKILL', width: 22, cell: ({ name }) => name },
    width >= 60 && { title: 'SOURCE', width: 11, cell: ({ source }) => muted(source) },
    { title: 'DESCRIPTION', cell: (item) => muted('reason' in item ? item.reason : item.description) },
  ],
  note: () => toned(`user skills ${user.areOn ? 'on' : 'off'}`, user.areOn ? 'good' : 'muted'),
  tabs: [
    { name: 'Text', load: read },
    { name: 'About', load: about },
  ],
  cli: (item) => ('reason' in item ? 'skills list' : `skills show ${item.name}`),
  empty: () => rows.explainNone('No skills were found.'),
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
