import { activate, openDocuments } from './documents.mjs';
import { goIdle } from './main-thread.mjs';
import { panel } from './sessions.mjs';
import { revit } from './state.mjs';

/** Plays the person at Revit. */
export const applyState = ({ documents, active, session, saveAs, ...plain }) => {
  for (const [name, value] of Object.entries(plain)) if (value !== undefined) revit[name] = value;
  if (documents) openDocuments(documents);
  if (active !== undefined) activate(active);
  if (saveAs) revit.active.path = saveAs;
  if (session) panel[session]();
  goIdle();
};
