import type { ReactNode } from 'react';
import { isJsonObject, stringifyJson } from '../../platform/json.ts';
import type { RunResponse } from '../../records/run-response.ts';
import { shownResultText } from '../../records/run-result.ts';
import type { Entry } from '../../requests/entry.ts';
import { JsonSection, JsonText, Paragraph, Section, Stack } from '../components/document.tsx';
import { Lines } from '../components/scroll-view.tsx';
import type { Content } from '../panels/panel.ts';
import { jsonLines } from '../text/json-lines.ts';
import type { RunRecord } from './record.ts';

export const GLIMPSE_LINES = 9;

export const resultOf = ({ details, run }: RunRecord, entry: Entry): Content => {
  if (entry.method !== 'run')
    return details.response ? <JsonText>{stringifyJson(details.response)}</JsonText> : 'There is no answer.';
  if (!run.output && !run.result_truncated && (run.result ?? null) === null) return 'No result and no output.';
  return (
    <Stack>
      <Section title="Output">
        {run.output && <Paragraph>{run.output}</Paragraph>}
        {run.output_truncated && <Paragraph tone="muted">(cut by the host)</Paragraph>}
      </Section>
      <Section title="Result">
        {run.result_truncated && <JsonText>{shownResultText(run)}</JsonText>}
        {typeof run.result === 'string' && <Paragraph>{run.result}</Paragraph>}
      </Section>
      {typeof run.result !== 'string' && <JsonSection title="Result" value={run.result} />}
    </Stack>
  );
};

/** The first lines of a result, which cost the same however large it is. */
export const ResultGlimpse = ({ run }: { run: RunResponse }): ReactNode => {
  const lines = jsonLines(stringifyJson(startOf(run.result)));
  const isCut = run.result_truncated || lines.count > GLIMPSE_LINES;
  return (
    <Section title="Result">
      {(run.result ?? null) !== null && <Lines source={{ ...lines, count: Math.min(lines.count, GLIMPSE_LINES) }} />}
      {isCut && (
        <Paragraph tone="muted">
          {run.result_truncated ? 'It is large: see the Result tab.' : '… more in the Result tab'}
        </Paragraph>
      )}
    </Section>
  );
};

const startOf = (value: unknown): unknown => {
  if (typeof value === 'string' && value.length > 300) return `${value.slice(0, 300)}…`;
  if (Array.isArray(value)) return value.slice(0, GLIMPSE_LINES).map(startOf);
  if (!isJsonObject(value)) return value;
  const keys = Object.keys(value).slice(0, GLIMPSE_LINES);
  return Object.fromEntries(keys.map((key) => [key, startOf(value[key])]));
};
