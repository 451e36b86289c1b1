import { boxAround } from '../ifc/vectors.ts';
import { elevationOf, freeName, newElement } from './blank.ts';
import type { Box, Point } from './data.ts';
import type { Document } from './document.ts';
import { type ModelElement, readBuiltIn, readNumber, writeBuiltIns } from './element.ts';
import { RevitError } from './errors.ts';
import { compileFilter } from './filters.ts';
import { knownBox } from './geometry.ts';
import { PAPER } from './invented.ts';
import { governorOf } from './templates.ts';
import { type Frame, frameOf, isDrawn, type View } from './views.ts';

const MARGIN_FEET = 3;

export const freeSheetNumber = (document: Document): string => freeName(sheetNumbers(document), 'A', 101);

export const checkSheetNumber = (document: Document, number: string): void => {
  if (number.trim() !== '' && !sheetNumbers(document).includes(number)) return;
  throw new RevitError('Argument', `The sheet number "${number}" is empty or already in use.`);
};

export const addTitleBlock = (document: Document, sheet: ModelElement, typeId: number): number => {
  const block = newElement(document, 'FamilyInstance', 'OST_TitleBlocks', { type: document.elements.require(typeId) });
  writeBuiltIns(block, { SHEET_WIDTH: PAPER.width, SHEET_HEIGHT: PAPER.height });
  return document.add({ ...block, ownerViewId: sheet.id, location: { point: [0, 0, 0], rotation: 0 } });
};

/** `View.CropBox`: the one that was set, or else one around all that the view shows. */
export const cropOf = (document: Document, view: View, isInForce = false): Frame => {
  const crop = frameOf(view, 'CropBox');
  if (crop && (!isInForce || view.className === 'ViewSection' || readNumber(view, 'VIEWER_CROP_REGION'))) return crop;
  const shown = document.elements.all().filter(compileFilter(document, { kind: 'view', id: view.id }));
  const boxes = shown.filter(isDrawn).flatMap((element) => knownBox(document, element) ?? []);
  const { min, max }: Box = boxAround(boxes.flatMap((box) => [box.min, box.max])) ?? {
    min: [-10, -10, 0],
    max: [10, 10, 10],
  };
  document.notes.add('measured', 'the extent of a view');
  const origin: Point = [0, 0, elevationOf(document.elements.get(view.view.levelId))];
  const axes: Frame['axes'] = [
    [1, 0, 0],
    [0, 1, 0],
    [0, 0, 1],
  ];
  if (view.view.type !== 'ThreeD') {
    return {
      origin,
      axes,
      min: [min[0] - MARGIN_FEET, min[1] - MARGIN_FEET, -1],
      max: [max[0] + MARGIN_FEET, max[1] + MARGIN_FEET, 4],
    };
  }
  // As seen from a corner.
  const width = (max[0] - min[0] + max[1] - min[1]) / Math.SQRT2;
  return { origin, axes, min: [0, 0, -1], max: [width, 0.58 * width + 0.82 * (max[2] - min[2]), 0] };
};

/** The part of the paper that a viewport or a title block covers. */
export const paperBox = (document: Document, { subjectId, location }: ModelElement): Box => {
  const [x = 0, y = 0] = location && 'point' in location ? location.point : [];
  const subject = document.elements.get(subjectId);
  if (!subject?.view) return { min: [x, y, 0], max: [x + PAPER.width, y + PAPER.height, 0] };
  const { min, max } = cropOf(document, { ...subject, view: subject.view }, true);
  const scale = 2 * (readNumber(governorOf(document, subject, 'VIEW_SCALE'), 'VIEW_SCALE') ?? 100);
  const [across, up] = [(max[0] - min[0]) / scale, (max[1] - min[1]) / scale];
  return { min: [x - across, y - up, 0], max: [x + across, y + up, 0] };
};

const sheetNumbers = (document: Document): string[] =>
  document.ofClass('ViewSheet').map((sheet) => String(readBuiltIn(sheet, 'SHEET_NUMBER')));
