import path from 'node:path';
import { createTwoFilesPatch } from 'diff';
import { stringify } from 'yaml';
import type { Approver } from '../../approvals/approver.ts';
import type { Question } from '../../approvals/question.ts';
import { Failure } from '../../platform/errors.ts';
import { readIfPresent } from '../../platform/files.ts';
import type { JsonObject } from '../../platform/json.ts';
import { withLock } from '../../platform/turns.ts';
import type { Caller } from '../../requests/job.ts';
import { perform } from '../../requests/perform.ts';
import { isExtensionDisabled } from '../../settings/extension-folders.ts';
import { type ButtonDraft, type ButtonRequest, draftButton } from './draft.ts';
import { LAUNCHER_REVISION, launcherFor } from './launcher.ts';
import { APPROVED_SCRIPT, buttonFolder, EXTENSION, replaceableButton, writeButton } from './store.ts';

export type SavedButton = { request_id: string; id: string; name: string; folder: string; summary: string };

/** Shows the source, and writes the button once a person has approved it. Needs no Revit. */
export const saveButton = async (caller: Caller, request: ButtonRequest, approver: Approver): Promise<SavedButton> => {
  const draft = await draftButton(request);
  const { code, origin, ...facts } = draft;
  const { name, description, mode, engine, inputs } = facts;
  const folder = buttonFolder(name);
  const replaced = replaceableButton(name);
  const earlier = replaced && readIfPresent(path.join(folder, APPROVED_SCRIPT));
  const question: Question = {
    kind: 'command',
    title: `${replaced ? 'Replace' : 'Add'} the ribbon button ${name}`,
    client: caller.client,
    facts: {
      Description: description,
      From: origin,
      'A click': mode === 'modify' ? 'may change the model, with no Keep/Discard' : 'leaves the model as it is',
      Engine: engine,
      Folder: folder,
      Caution: "It runs with this account's rights to files and the network, and agents can run it too.",
    },
    arguments: Object.keys(inputs).length > 0 ? inputs : undefined,
    source: code,
    diff: earlier && earlier !== code ? createTwoFilesPatch('saved', 'new', earlier, code) : undefined,
  };
  const next = isExtensionDisabled(`${EXTENSION}.extension`)
    ? `The extension ${EXTENSION} is disabled: enable it in pyRevit's Extensions window.`
    : 'It appears on the Agent Buttons tab when pyRevit reloads.';
  const saved = { id: `${EXTENSION}/${name}`, name, folder, summary: `${name} is saved. ${next}` };

  const { requestId } = await perform(caller, {
    ...{ kind: 'store', method: 'save_command', title: question.title },
    data: { script: code, params: facts },
    approval: () => approver(question, { binding: replaced?.created }),
    work: (attempt) =>
      withLock('buttons', (): JsonObject => {
        if (replaceableButton(name)?.created !== replaced?.created)
          throw new Failure('button_changed', `${name} changed while the user was being asked. Send it again.`);
        attempt.commit();
        writeButton(
          { ...facts, created: new Date().toISOString(), author: caller.client, launcher: LAUNCHER_REVISION },
          filesOf(draft),
        );
        return { status: 'ok', ...saved };
      }),
  });
  return { request_id: requestId, ...saved };
};

/** The folder's name is the button's title. Each value stays on one line, since pyRevit reads the YAML line by line. */
const filesOf = ({ description, mode, engine, inputs, code }: ButtonDraft): Record<string, string> => {
  const agent = { expose: true, mode, description, inputs: Object.keys(inputs).length > 0 ? inputs : undefined };
  return {
    'bundle.yaml': stringify({ tooltip: description, agent }, { lineWidth: 0, aliasDuplicateObjects: false }),
    'script.py': launcherFor(engine),
    [APPROVED_SCRIPT]: code,
  };
};
