// IFC has no views, title blocks, tags or fill patterns, and ordinary scripts need them, so each document gets a few.
import { blankElement, byElevation, newView, VIEW_KINDS } from './blank.ts';
import type { ElementData, ParameterValue } from './data.ts';
import { type ModelElement, writeBuiltIns } from './element.ts';

const MILLIMETRE = 1 / 304.8;

/** An A1 sheet, in feet. */
export const PAPER = { width: 841 * MILLIMETRE, height: 594 * MILLIMETRE };

/** The category, family and type of each annotation family. */
const FAMILIES = [
  ['OST_TitleBlocks', 'A1 metric', 'A1 metric'],
  ['OST_DoorTags', 'Door Tag', 'Standard'],
  ['OST_WindowTags', 'Window Tag', 'Standard'],
  ['OST_WallTags', 'Wall Tag', 'Standard'],
  ['OST_FurnitureTags', 'Furniture Tag', 'Standard'],
  ['OST_MultiCategoryTags', 'Multi-Category Tag', 'Standard'],
  ['OST_RoomTags', 'Room Tag', 'Room Tag'],
] as const;

export const inventElements = (loaded: ElementData[]): ModelElement[] => {
  let id = loaded.at(-1)?.id ?? 0;
  const type = (
    className: string,
    category: string,
    familyName: string,
    name: string,
    values: Record<string, ParameterValue> = {},
  ): ModelElement => {
    const made = { ...blankElement(++id, className, category, name, true), familyName };
    writeBuiltIns(made, { ALL_MODEL_TYPE_NAME: name, ALL_MODEL_FAMILY_NAME: familyName, ...values });
    return made;
  };
  const viewTypes = Object.entries(VIEW_KINDS).map(([family, { label }]) => ({
    ...type('ViewFamilyType', '', label, label),
    settings: { ViewFamily: family },
  }));
  const view = (name: string, family: string, levelId?: number): ModelElement =>
    newView(++id, name, family, viewTypes.find(({ settings }) => settings.ViewFamily === family)?.id, levelId);
  const views = [
    ...byElevation(loaded).map((level) => view(level.name, 'FloorPlan', level.id)),
    view('{3D}', 'ThreeDimensional'),
  ];
  const phase = loaded.findLast(({ className }) => className === 'Phase');
  for (const each of views) writeBuiltIns(each, { VIEW_PHASE: phase?.id ?? -1 });
  const template = view('Architectural Plan', 'FloorPlan');
  if (template.view) template.view.isTemplate = true;
  const families = FAMILIES.flatMap(([category, familyName, name]) => {
    const family = blankElement(++id, 'Family', category, familyName);
    const className = category === 'OST_RoomTags' ? 'RoomTagType' : 'FamilySymbol';
    return [family, { ...type(className, category, familyName, name), familyId: family.id }];
  });
  const hasCeilings = loaded.some(({ className }) => className === 'CeilingType');
  const others = [
    blankElement(++id, 'FillPatternElement', '', '<Solid fill>'),
    blankElement(++id, 'SketchPlane', '', 'Work plane'),
    type('ElementType', '', 'Viewport', 'Title w Line'),
    type('TextNoteType', '', 'Text', '2.5mm Arial', { TEXT_SIZE: 2.5 * MILLIMETRE, TEXT_FONT: 'Arial' }),
    ...(hasCeilings
      ? []
      : [type('CeilingType', 'OST_Ceilings', 'Compound Ceiling', 'Plain', { CEILING_THICKNESS: 50 * MILLIMETRE })]),
  ];
  return [...viewTypes, ...views, template, ...families, ...others].map((element) => ({
    ...element,
    isInvented: true,
  }));
};
