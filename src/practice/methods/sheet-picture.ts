import { Canvas, pack, SAMPLES } from '../capture/canvas.ts';
import { drawableWords, textWidth, write } from '../capture/lettering.ts';
import { INK, WHITE } from '../capture/looks.ts';
import type { Box, Point } from '../model/data.ts';
import type { Document } from '../model/document.ts';
import { type ModelElement, readBuiltIn, readNumber } from '../model/element.ts';
import { PAPER } from '../model/invented.ts';
import { scheduleRows } from '../model/schedules.ts';
import { paperBox } from '../model/sheets.ts';
import { governorOf } from '../model/templates.ts';
import { requireView, type View } from '../model/views.ts';
import { annotationsIn, drawView, viewpointOf } from './view-picture.ts';

// In feet on the paper. Text is larger than Revit's, so that it can be read in a small picture.
const [BORDER, STRIP, LETTER] = [0.04, 0.42, 0.018];

const STRIP_ROWS = ['SHEET_NUMBER', 'SHEET_NAME', 'SHEET_ISSUE_DATE', 'SHEET_DRAWN_BY', 'SHEET_CHECKED_BY'];

/** The paper with its title block, viewports, schedules and notes. What lies off the paper is cut off. */
export const drawSheet = (document: Document, sheet: View, width: number): Canvas => {
  const paper = new Paper(new Canvas(width, Math.round((width * PAPER.height) / PAPER.width)));
  for (const element of document.dependentsOf(sheet.id)) {
    if (element.category === 'OST_TitleBlocks') drawTitleBlock(paper, sheet);
    if (element.className === 'Viewport') drawViewport(paper, document, element);
    if (element.className === 'ScheduleSheetInstance') drawSchedule(paper, document, element);
  }
  for (const { text, at } of annotationsIn(document, sheet)) paper.text(text, at[0], at[1] - LETTER);
  return paper.canvas;
};

/** A canvas measured in feet from its lower left corner. */
class Paper {
  readonly canvas: Canvas;
  readonly perFoot: number;

  constructor(canvas: Canvas) {
    this.canvas = canvas;
    this.perFoot = canvas.width / PAPER.width;
  }

  at(x: number, y: number): Point {
    return [x * this.perFoot, this.canvas.height - y * this.perFoot, Infinity];
  }

  frame(left: number, bottom: number, right: number, top: number): void {
    const corners = [this.at(left, bottom), this.at(right, bottom), this.at(right, top), this.at(left, top)];
    for (const [index, corner] of corners.entries())
      this.canvas.line(corner, corners.at(index - 1) ?? corner, INK, SAMPLES);
  }

  text(text: string, x: number, y: number, room: number = PAPER.width): void {
    const words = drawableWords(text).join(' ');
    const height = Math.min(LETTER, room / Math.abs(textWidth(words, 1))) * this.perFoot;
    const [left, base] = this.at(x, y);
    write(this.canvas, words, left, base, height, INK);
  }

  /** Centres the picture in the box. Its white is see-through. */
  paste({ colors, width, height }: Canvas, { min, max }: Box): void {
    const [x, y] = this.at((min[0] + max[0]) / 2, (min[1] + max[1]) / 2);
    const [left, top, white] = [Math.round(x - width / 2), Math.round(y - height / 2), pack(WHITE)];
    for (let row = Math.max(0, -top); row < Math.min(height, this.canvas.height - top); row++) {
      for (let column = Math.max(0, -left); column < Math.min(width, this.canvas.width - left); column++) {
        const color = colors[row * width + column] ?? white;
        if (color !== white) this.canvas.colors[(top + row) * this.canvas.width + left + column] = color;
      }
    }
  }
}

const drawTitleBlock = (paper: Paper, sheet: View): void => {
  const [left, right] = [PAPER.width - BORDER - STRIP, PAPER.width - BORDER];
  paper.frame(BORDER, BORDER, right, PAPER.height - BORDER);
  for (const [row, builtIn] of STRIP_ROWS.entries()) {
    const bottom = BORDER + row * 3 * LETTER;
    paper.frame(left, bottom, right, bottom + 3 * LETTER);
    paper.text(String(readBuiltIn(sheet, builtIn) ?? ''), left + LETTER, bottom + LETTER, STRIP - 2 * LETTER);
  }
};

const drawViewport = (paper: Paper, document: Document, viewport: ModelElement): void => {
  const view = requireView(document, viewport.subjectId);
  const box = paperBox(document, viewport);
  const { min, max } = box;
  // A picture is never taller than it is wide, so it takes the longer side. A far larger one than the paper would be slow.
  const side = Math.min(Math.max(max[0] - min[0], max[1] - min[1]), 1.5 * PAPER.width);
  const width = Math.max(16, Math.round((side * paper.perFoot) / SAMPLES));
  if (view.className !== 'ViewDrafting') {
    paper.paste(drawView(document, view, 'export', { viewpoint: viewpointOf(document, view), width }).canvas, box);
  }
  const title = `${readBuiltIn(viewport, 'VIEWPORT_DETAIL_NUMBER')} ${readBuiltIn(view, 'VIEW_DESCRIPTION') || view.name}`;
  paper.text(
    `${title} 1:${readNumber(governorOf(document, view, 'VIEW_SCALE'), 'VIEW_SCALE')}`,
    min[0],
    min[1] - 1.5 * LETTER,
  );
  paper.frame(min[0], min[1] - 2 * LETTER, max[0], min[1] - 2 * LETTER);
};

const drawSchedule = (paper: Paper, document: Document, { subjectId, location }: ModelElement): void => {
  const schedule = requireView(document, subjectId);
  const [x = 0, y = 0] = location && 'point' in location ? location.point : [];
  const [across, down] = [12 * LETTER, 2 * LETTER];
  paper.text(schedule.name, x, y - 1.5 * LETTER);
  for (const [row, cells] of scheduleRows(document, schedule)
    .slice(0, Math.ceil(PAPER.height / down))
    .entries()) {
    for (const [column, text] of cells.entries()) {
      const [left, bottom] = [x + column * across, y - (row + 2) * down];
      paper.frame(left, bottom, left + across, bottom + down);
      paper.text(text, left + LETTER / 2, bottom + LETTER / 2, across - LETTER);
    }
  }
};
