// Group Policy and Intune templates, with one policy for each rule of the office policy's schema.
import * as z from 'zod';
import { POLICY_KEY, rulesSchema } from '../../src/settings/office-rules.ts';
import { TOOL_NAMES } from '../../src/settings/tool-names.ts';
import { element, type Xml, xmlDocument } from './xml.ts';

type Rule = z.core.JSONSchema.JSONSchema;

/** What a rule adds to the policy in the .admx, and to the dialog and the strings in the .adml. */
type Form = { values: Xml[]; control?: Xml; strings?: Record<string, string>; help?: string };

const ROOT = {
  xmlns: 'http://schemas.microsoft.com/GroupPolicy/2006/07/PolicyDefinitions',
  revision: '1.0',
  schemaVersion: '1.0',
};

/** By their paths, which are laid out as in Windows' PolicyDefinitions folder. */
export const policyTemplates = (): Record<string, string> => {
  const rules = Object.entries(z.toJSONSchema(rulesSchema.omit({ version: true })).properties ?? {});
  const forms = rules.map(([name, rule]) => ({ name, rule: rule as Rule, ...formOf(name, rule as Rule) }));
  const policies = forms.map(({ name, values, control }) =>
    element(
      'policy',
      {
        name,
        class: 'Machine',
        displayName: text(name),
        explainText: text(`${name}_help`),
        key: POLICY_KEY,
        ...(control ? { presentation: `$(presentation.${name})` } : { valueName: name }),
      },
      element('parentCategory', { ref: 'product' }),
      element('supportedOn', { ref: 'supported' }),
      ...values,
    ),
  );
  const strings = forms.flatMap(({ name, rule, strings = {}, help = '' }) =>
    Object.entries({ [name]: rule.title ?? name, [`${name}_help`]: `${rule.description}${help}`, ...strings }),
  );
  // Nothing refers to windows.admx, which Intune would want imported first.
  const admx = element(
    'policyDefinitions',
    ROOT,
    element('policyNamespaces', {}, element('target', { prefix: 'pyrevittui', namespace: 'PyRevitTui.Policies' })),
    element('resources', { minRequiredRevision: ROOT.revision }),
    element(
      'supportedOn',
      {},
      element('definitions', {}, element('definition', { name: 'supported', displayName: text('product') })),
    ),
    element('categories', {}, element('category', { name: 'product', displayName: text('product') })),
    element('policies', {}, ...policies),
  );
  const adml = element(
    'policyDefinitionResources',
    ROOT,
    element('displayName', {}, 'pyrevit-tui'),
    element('description', {}, 'What coding agents may do in Revit through pyrevit-tui'),
    element(
      'resources',
      {},
      element(
        'stringTable',
        {},
        ...[['product', 'pyrevit-tui'] as const, ...strings].map(([id, value]) => element('string', { id }, value)),
      ),
      element(
        'presentationTable',
        {},
        ...forms.flatMap(({ name, control }) => (control ? element('presentation', { id: name }, control) : [])),
      ),
    ),
  );
  return { 'policy/pyrevit-tui.admx': xmlDocument(admx), 'policy/en-US/pyrevit-tui.adml': xmlDocument(adml) };
};

const formOf = (name: string, rule: Rule): Form => {
  const field = (kind: string, more: Record<string, string | number>, ...items: Xml[]): Xml[] => [
    element('elements', {}, element(kind, { id: name, valueName: name, required: 'true', ...more }, ...items)),
  ];
  if (rule.type === 'boolean') {
    const state = (kind: string, value: number): Xml => element(kind, {}, element('decimal', { value }));
    return { values: [state('enabledValue', 1), state('disabledValue', 0)] };
  }
  if (rule.enum) {
    const choices = rule.enum.map(String);
    const item = (choice: string): Xml =>
      element('item', { displayName: text(`${name}_${choice}`) }, element('value', {}, element('string', {}, choice)));
    return {
      values: field('enum', {}, ...choices.map(item)),
      control: element('dropdownList', { refId: name, noSort: 'true', defaultItem: 0 }, 'At most'),
      strings: Object.fromEntries(choices.map((choice) => [`${name}_${choice}`, choice])),
    };
  }
  if (rule.type === 'array') {
    return {
      values: field('multiText', {}),
      control: element('multiTextBox', { refId: name }, 'Tools, one on each line'),
      help: `\n\nA misspelt name locks the workstation. The tools are: ${TOOL_NAMES.join(', ')}.`,
    };
  }
  if (rule.type !== 'string') throw new Error(`No template can be made for the rule ${name}.`);
  return {
    values: field('text', { maxLength: rule.maxLength ?? 1023 }),
    control: element('textBox', { refId: name }, element('label', {}, rule.title ?? name)),
  };
};

const text = (id: string): string => `$(string.${id})`;
