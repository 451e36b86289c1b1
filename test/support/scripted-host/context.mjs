import { reference } from './documents.mjs';
import { double } from './json.mjs';
import { sessionStatus } from './sessions.mjs';
import { cloneFacts, revit, since } from './state.mjs';

export const activeView = { id: 1205, name: 'Level 2', type: 'FloorPlan' };

export const revitBuild = () => `${revit.year.slice(2)}.4.10.2`;

export const context = () => {
  const { active, selection } = revit;
  const visible = active && (!since('K') || active.in_session);
  return {
    revit: { version: revit.year, build: revitBuild(), language: 'English_USA', username: 'ana' },
    pyrevit: { version: '7.0.0.26278+2233', clone: 'master', attached: true, ...cloneFacts() },
    agent: { policy: revit.policy, ...(since('K') && { session: sessionStatus() }) },
    scripting: scripting(),
    open_documents: revit.documents.map((document) => ({
      ...reference(document),
      ...{ active: document === active, linked: false, background: false, modified: false },
    })),
    document: active && {
      ...reference(active),
      ...{
        is_family: false,
        is_workshared: Boolean(active.workshared),
        is_read_only: active.read_only,
        is_modified: false,
      },
      ...(since('K') && { in_session: active.in_session }),
    },
    active_view: visible ? activeView : null,
    selection: visible ? { count: selection.length, ids: selection.slice(0, 200) } : null,
    levels: visible ? levels : null,
  };
};

const levels = [
  { id: 311, name: 'Level 1', elevation_ft: double(0) },
  { id: 694, name: 'Level 2', elevation_ft: 13.12 },
];

const scripting = () => ({
  default_engine: 'ironpython',
  default_python: '2.7.12',
  default_syntax: 'Python 2.7 syntax.',
  engines: {
    ironpython: { available: true, implementation: 'IronPython', python: '2.7.12', syntax: 'Python 2.7 syntax.' },
    cpython: {
      available: revit.cpython,
      implementation: 'CPython',
      python: revit.cpython ? '3.12.3' : null,
      syntax: 'Python 3.12 syntax.',
      ...(!revit.cpython && { unavailable_reason: 'The clone has no CPython.' }),
    },
  },
  how_to_choose: 'Pass engine to a run.',
});
