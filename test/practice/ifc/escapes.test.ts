import fc from 'fast-check';
import { expect, test } from 'vitest';
import { ifcText, instances, loader } from './models.ts';

const levelNames = (load, written) => {
  const lines = written.map(
    (name, index) => `#${10 + index}=IFCBUILDINGSTOREY('',$,'${name}',$,$,$,$,$,.ELEMENT.,0.);`,
  );
  return instances(load(ifcText(lines.join('\n'))), 'OST_Levels').map(({ name }) => name);
};

test.each([
  ['\\X2\\042D04420430\\X0\\ж', 'Этаж'],
  ['T\\X2\\00fc\\X0\\r', 'Tür'],
  ['\\X2\\D842DFB7\\X0\\\\X4\\00020BB7\\X0\\', '𠮷𠮷'],
  ['\\X\\C9tag\\X\\e9', 'Étagé'],
  ['Stra\\S\\_e \\S\\d', 'Straße ä'],
  ['\\PE\\\\S\\P \\PB\\\\S\\3', 'а ł'],
  ["\\S\\' 5", '§ 5'],
  ["\\S\\'' 5", '§ 5'],
  ["5 \\S\\'", '5 §'],
  ['一階 قاعة', '一階 قاعة'],
  ["3''-6\" \\X2\\0027005C\\X0\\", "3'-6\" '\\"],
  ['C:\\\\X2\\\\00FC', 'C:\\X2\\00FC'],
  ['C:\\jobs\\new', 'C:\\jobs\\new'],
])('%s reads as %s, and the next string is untouched', (written, read) => {
  expect(levelNames(loader(), [written, '\\S\\d'])).toEqual([read, 'ä']);
});

test('any text survives, written with escapes or as UTF-8', () => {
  const texts = fc.sample(fc.oneof(fc.string({ minLength: 1 }), fc.string({ unit: 'grapheme', minLength: 1 })), {
    seed: 1,
    numRuns: 300,
  });
  const raw = (text) => text.replace(/['\\]/g, '$&$&');
  const hex = (text) => `\\X2\\${Buffer.from(text, 'utf16le').swap16().toString('hex')}\\X0\\`;
  const load = loader();
  for (const encode of [raw, hex]) expect(levelNames(load, texts.map(encode))).toEqual(texts);
});
