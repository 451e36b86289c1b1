import type { Line } from '../kit/line.ts';
import { beside, type Size } from '../kit/pane.ts';
import { state } from './store.ts';

type Draw = (size: Size) => Line[];

const TWO_PANES_FROM = 80;
const SIDE_BY_SIDE_FROM = 110;
const STACKED_FROM_HEIGHT = 13;
const WIDEST_LIST = 220;

/** Side by side when wide, stacked when narrow but tall, and otherwise only the pane that has the keyboard. */
export const arrange = ({ width, height }: Size, list: Draw, detail: Draw, isInDetail: boolean): Line[] => {
  if (state.isZoomed || width < TWO_PANES_FROM) return (isInDetail ? detail : list)({ width, height });
  if (width < SIDE_BY_SIDE_FROM && height >= STACKED_FROM_HEIGHT) {
    const upper = Math.max(3, Math.round(height * (state.share - 0.1)));
    return [...list({ width, height: upper }), ...detail({ width, height: height - upper })];
  }
  const left = Math.round(Math.min(width, WIDEST_LIST) * state.share);
  return beside(list({ width: left, height }), detail({ width: width - left, height }));
};
