import { noDocument, resolveDocument } from '../../pipe/documents.ts';
import { discoverHosts } from '../../pipe/instances.ts';
import { selectHost } from '../../pipe/select.ts';
import { Failure } from '../../platform/errors.ts';
import { count } from '../../platform/text.ts';
import { allowPreviews, forbidPreviews, listAllowances, previewQuestion } from '../../requests/previews.ts';
import { askForDocuments } from '../../requests/target.ts';
import { askAtTerminal, requireTerminal } from '../approval.ts';
import { print, printJson } from '../output.ts';

export const list = ({ json }: { json?: boolean }): void => {
  const rows = listAllowances().map(({ title, path, until }) => ({
    title,
    path,
    until: new Date(until).toISOString(),
  }));
  const lines = rows.map(({ path, until }) => `${path}, until ${new Date(until).toLocaleTimeString()}`);
  if (json) printJson(rows);
  else print(lines.join('\n') || 'Previews are refused in every live workshared model.');
};

export const allow = async (options: { revit?: string; document?: string; json?: boolean }): Promise<void> => {
  requireTerminal('Allowing previews');
  const host = selectHost(await discoverHosts(), options.revit);
  const documents = await askForDocuments({ client: 'cli', tool: 'get_context' }, host);
  if (documents instanceof Failure) throw documents;
  const document = options.document ? resolveDocument(options.document, documents) : documents.active;
  if (!document) throw noDocument();
  if (!document.path) throw new Failure('invalid_params', `${document.title} was never saved. Save it first.`);
  if (!(await askAtTerminal(previewQuestion('cli', document))))
    throw new Failure('not_approved', 'Nothing was allowed.', { outcome: 'not_sent' });
  allowPreviews(host, document);
  list(options);
};

export const forbid = ({ json }: { json?: boolean }): void => {
  const ended = forbidPreviews().map(({ path }) => path);
  if (json) printJson({ ended });
  else print(`Previews are refused again in ${count(ended.length, 'workshared model')}.`);
};
