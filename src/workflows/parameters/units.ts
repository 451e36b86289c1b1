// Numbers and measures as people type them.

type Unit = { measures: string; size: number; names: string[] };

/** The file's decimal mark, where its form tells. */
export type DecimalMark = '.' | ',' | undefined;

const FOOT = 0.3048;
const unit = (measures: string, size: number, names: string): Unit => ({ measures, size, names: names.split(' ') });

/** The first name is the label, in ASCII so that any CSV keeps it. The others are Revit's, and what people write. */
const UNITS: Unit[] = [
  unit('length', 0.001, 'mm millimeters millimetres'),
  unit('length', 0.01, 'cm centimeters centimetres'),
  unit('length', 0.1, 'dm decimeters'),
  unit('length', 1, 'm meters metersCentimeters metres'),
  unit('length', FOOT, "ft feet feetFractionalInches foot '"),
  unit('length', FOOT / 12, 'in inches fractionalInches inch "'),
  unit('area', 1e-6, 'mm2 squareMillimeters'),
  unit('area', 1e-4, 'cm2 squareCentimeters'),
  unit('area', 1, 'm2 squareMeters sqm'),
  unit('area', 1e4, 'ha hectares'),
  unit('area', FOOT ** 2, 'ft2 squareFeet sf sqft'),
  unit('area', (FOOT / 12) ** 2, 'in2 squareInches'),
  unit('volume', 1e-9, 'mm3 cubicMillimeters'),
  unit('volume', 1e-6, 'cm3 cubicCentimeters'),
  unit('volume', 0.001, 'L liters litres'),
  unit('volume', 1, 'm3 cubicMeters'),
  unit('volume', FOOT ** 3, 'ft3 cubicFeet cf'),
  unit('volume', (FOOT * 3) ** 3, 'yd3 cubicYards cy'),
  unit('angle', 1, 'deg degrees degreesMinutes °'),
  unit('angle', 180 / Math.PI, 'rad radians'),
  unit('share', 1, '% percentage'),
  unit('money', 1, 'currency $ € £'),
];
const BY_NAME = new Map(UNITS.flatMap((each) => each.names.map((name) => [name.toLowerCase(), each] as const)));

const DIGITS = String.raw`\d(?:[\d.,]|[ '](?=\d{3}(?!\d)))*|[.,]\d+`;
const MEASURE = new RegExp(String.raw`^([$€£]?) ?(${DIGITS})(e[+-]?\d+)? ?([^\d\s.,].*)?$`, 'i');
const FEET_AND_INCHES =
  /^(?:(\d+(?:\.\d+)?) ?(?:'|ft|feet)[ -]*)?(?:(\d+(?:\.\d+)?)(?![\d/])[ -]?)?(?:(\d+)\/([1-9]\d*))? ?("|in|inch|inches)?$/i;

/** The label for one of Revit's units, such as `mm` for `millimeters`. Empty for a plain number. */
export const unitLabel = (revitName: string): string =>
  ['general', 'fixed'].includes(revitName) ? '' : (findUnit(revitName)?.names[0] ?? revitName);

/** Undefined when the units measure different things. */
export const convert = (value: number, from: string, to: string): number | undefined => {
  if (from.toLowerCase() === to.toLowerCase()) return value;
  const [source, target] = [findUnit(from), findUnit(to)];
  return source && source.measures === target?.measures ? (value * source.size) / target.size : undefined;
};

/** Few enough digits that Excel keeps them all when it saves a CSV. */
export const roundForSheet = (value: number): number =>
  Number.isInteger(value)
    ? value
    : Number(Math.abs(value) < 1 ? value.toFixed(8) : Math.abs(value) < 1e7 ? value.toPrecision(9) : value.toFixed(2));

/** What the text can mean in the unit `label`: nothing, one number, or two where `1,200` could be either. */
export const readMeasure = (typed: string, label: string, mark?: DecimalMark): number[] => {
  const text = tidy(typed);
  const sign = text.startsWith('-') ? -1 : 1;
  const size = text.replace(/^[+-] ?/, '');
  const [, money, digits, exponent = '', suffix] = size.match(MEASURE) ?? [];
  const values = digits
    ? readDigits(digits, mark).map((value) => convert(Number(value + exponent), money || suffix || label, label))
    : [];
  const known = values.some((value) => value !== undefined) ? values : [readFeetAndInches(size, label)];
  return known.flatMap((value) => (value !== undefined && Number.isFinite(value) ? [sign * value] : []));
};

const findUnit = (name: string): Unit | undefined => BY_NAME.get(name.toLowerCase().replace(/[ .^]/g, ''));

const tidy = (text: string): string =>
  text
    .slice(0, 100)
    .replace(/[′’‘´]/g, "'")
    .replace(/[″”“]|''/g, '"')
    .replace(/[−–]/g, '-')
    .replace(/[¼½¾⅛⅜⅝⅞]/g, ' $&')
    .normalize('NFKC')
    .replace('⁄', '/')
    .replace(/\s+/g, ' ')
    .trim();

const readDigits = (digits: string, mark: DecimalMark): string[] => {
  const withPoint = /^(?:\d*|[1-9]\d{0,2}(?:[, ']\d{3})+)(?:\.\d*)?$/.test(digits)
    ? [digits.replace(/[, ']/g, '')]
    : [];
  const withComma = /^(?:\d*|[1-9]\d{0,2}(?:[. ']\d{3})+)(?:,\d*)?$/.test(digits)
    ? [digits.replace(/[. ']/g, '').replace(',', '.')]
    : [];
  // `1,200` is a fraction in a file whose decimal mark is the comma. In any other file it may be one.
  const usual = mark && digits.includes(mark) ? (mark === '.' ? withPoint : withComma) : [];
  return usual.length > 0 ? usual : [...new Set([...withPoint, ...withComma])];
};

const readFeetAndInches = (text: string, label: string): number | undefined => {
  const [, feet, inches, above, below, inchMark] = text.match(FEET_AND_INCHES) ?? [];
  if (!feet && !(inchMark && (inches || above))) return undefined;
  return convert(Number(feet ?? 0) * 12 + Number(inches ?? 0) + Number(above ?? 0) / Number(below ?? 1), 'in', label);
};
