import { Box } from 'ink';
import type { ReactNode } from 'react';
import { isJsonObject, parsePythonJson, stringifyJson } from '../../platform/json.ts';
import type { RunResponse } from '../../records/run-response.ts';
import { shownResultText } from '../../records/run-result.ts';
import type { Entry } from '../../requests/entry.ts';
import { kindOf } from '../../requests/kinds.ts';
import type { Sheet } from '../../spreadsheets/sheet.ts';
import { tabulate } from '../../spreadsheets/tabulate.ts';
import { JsonText, Line, linesOf, Paragraph, Section, Stack } from '../components/document.tsx';
import { useWidth } from '../components/scroll-view.tsx';
import { Table } from '../components/table.tsx';
import { fitting, gridColumns } from '../panels/grid.ts';
import type { Content } from '../panels/panel.ts';
import { longest, ResultPanel } from '../panels/result-panel.tsx';
import { joined, muted, type Words } from '../text/words.ts';
import { isBatch } from './batches.ts';
import type { RunRecord } from './record.ts';

const GLIMPSE_LINES = 9;
const GLIMPSE_COLUMNS = 30;
const GLIMPSE_CHARACTERS = 300;

/** Tables where the result has rows, and otherwise its text. */
export const resultOf = ({ details, run }: RunRecord, entry: Entry): Content => {
  if (kindOf(entry).isRun) return valueAndOutput(run);
  const models = isBatch(entry) && details.response?.results;
  if (models) return valueAndOutput({ ...run, result: models });
  return details.response ? <JsonText>{stringifyJson(details.response)}</JsonText> : 'There is no answer.';
};

const valueAndOutput = (run: RunResponse): Content => {
  const text = (): string => (run.result_truncated ? shownResultText(run) : stringifyJson(run.result));
  const value = run.result_truncated ? parsed(text()) : (run.result ?? null);
  if (value === null && !run.output) return 'No result and no output.';
  // Not `value` itself, which would stay in memory beside its tables.
  const [prose, hasValue] = [typeof value === 'string' && value, value !== null];
  const asText = (): ReactNode => (
    <Stack>
      <Section title="Output">
        {run.output && <Paragraph>{run.output}</Paragraph>}
        {run.output_truncated && <Paragraph tone="muted">(cut short by Revit)</Paragraph>}
      </Section>
      <Section title="Result">
        {prose ? <Paragraph>{prose}</Paragraph> : hasValue && <JsonText>{text()}</JsonText>}
      </Section>
    </Stack>
  );
  const { tables, facts } = asTables(value);
  const heading = joined([facts, run.output && muted('f shows what it printed')], muted(' · '));
  return tables.length > 0 ? new ResultPanel(tables, heading.length > 0 && heading, asText) : asText();
};

/** The start of a result and of the output, which costs the same however large they are. */
export const ResultGlimpse = ({ run }: { run: RunResponse }): ReactNode => {
  const start = startOf(run.result ?? null);
  const { tables, facts } = asTables(start);
  const printed = linesOf(run.output.slice(0, GLIMPSE_CHARACTERS));
  const isCut = tables.length > 1 || longest(tables).rows.length > GLIMPSE_LINES;
  return (
    <>
      <Section title="Result">
        {facts && <Line>{facts}</Line>}
        {tables.length > 0 && <FirstRows sheet={longest(tables)} />}
        {tables.length === 0 && !facts && start !== null && (
          <Paragraph>{typeof start === 'string' ? start : stringifyJson(start)}</Paragraph>
        )}
        {isCut && <Paragraph tone="muted">… more in the Result tab</Paragraph>}
        {run.result_truncated && <Paragraph tone="muted">It is large: see the Result tab.</Paragraph>}
      </Section>
      <Section title="Output">
        {printed.length > 0 && <Paragraph>{printed.slice(0, 3).join('\n')}</Paragraph>}
        {(printed.length > 3 || run.output.length > GLIMPSE_CHARACTERS) && (
          <Paragraph tone="muted">… more in the Result tab</Paragraph>
        )}
      </Section>
    </>
  );
};

const FirstRows = ({ sheet }: { sheet: Sheet }): ReactNode => {
  const width = useWidth();
  const rows = sheet.rows.slice(0, GLIMPSE_LINES);
  const columns = [...fitting(gridColumns(sheet), 0, width).values()];
  return (
    <Box marginX={-1} flexShrink={0}>
      <Table
        columns={columns}
        items={rows}
        idOf={(row): string => String(rows.indexOf(row))}
        width={width + 2}
        hasHeading
      />
    </Box>
  );
};

/** The sheets that a workbook of it would have. Single values beside its lists become one line of `facts`. */
const asTables = (value: unknown): { tables: Sheet[]; facts?: Words } => {
  if (!Array.isArray(value) && !isJsonObject(value)) return { tables: [] };
  const sheets = tabulate(value);
  const [first] = sheets;
  const hasFacts = isJsonObject(value) && sheets.length > 1 && first?.name === 'Summary' && !('Summary' in value);
  const lists = sheets.slice(hasFacts ? 1 : 0);
  const tables = lists.filter(({ rows, columns }) => rows.length > 0 && columns.length > 0);
  const empty = lists.filter((sheet) => !tables.includes(sheet) && sheets.length > 1).map(({ name }) => [name, 'none']);
  const facts = [...(hasFacts ? first.rows : []), ...empty].map(([name, fact]) => [muted(`${name} `), String(fact)]);
  return { tables: tables.map(named), facts: facts.length > 0 && joined(facts, muted(' · ')) };
};

/** A plain list is headed by its own name. */
const named = (sheet: Sheet): Sheet =>
  sheet.columns.length === 1 && sheet.columns[0]?.header === 'value'
    ? { ...sheet, columns: [{ header: sheet.name }] }
    : sheet;

/** Text that is not JSON can still be read. */
const parsed = (text: string): unknown => {
  try {
    return parsePythonJson(text);
  } catch {
    return text;
  }
};

const startOf = (value: unknown, depth: number = 0): unknown => {
  if (typeof value === 'string' && value.length > GLIMPSE_CHARACTERS) return `${value.slice(0, GLIMPSE_CHARACTERS)}…`;
  if (typeof value === 'object' && value !== null && depth > 3) return '…';
  if (Array.isArray(value)) return value.slice(0, GLIMPSE_LINES + 2).map((item) => startOf(item, depth + 1));
  if (!isJsonObject(value)) return value;
  const keys = Object.keys(value).slice(0, GLIMPSE_COLUMNS);
  return Object.fromEntries(keys.map((key) => [key, startOf(value[key], depth + 1)]));
};
