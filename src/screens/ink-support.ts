// What Ink 8 needs before it is imported. The build hands Ink this module in place of `yoga-layout`.
import { loadYoga } from 'yoga-layout/load';
import { QuickSegmenter } from './text/segmenter.ts';

const yoga = {};

export default yoga;

export const prepareInk = async (): Promise<void> => {
  // Ink declares Node 22; Node 20 lacks this.
  if (!('withResolvers' in Promise)) Object.assign(Promise, { withResolvers });
  Object.assign(Intl, { Segmenter: QuickSegmenter });
  Object.assign(yoga, await loadYoga());
};

const withResolvers = (): object => {
  const settlers = {};
  const promise = new Promise((resolve, reject) => Object.assign(settlers, { resolve, reject }));
  return { promise, ...settlers };
};
