import { encode } from 'fast-png';
import type { Point, Rgb } from '../model/data.ts';

/** Samples along each side of a pixel. They are averaged at the end, which smooths edges. */
export const SAMPLES = 2;

/** A grid of samples. A point on it is a column, a row and a nearness, which is linear across a flat face. */
export class Canvas {
  readonly width: number;
  readonly height: number;
  readonly colors: Uint32Array;
  readonly nearness: Float32Array;

  constructor(width: number, height: number) {
    this.width = width * SAMPLES;
    this.height = height * SAMPLES;
    this.colors = new Uint32Array(this.width * this.height).fill(0xffffff);
    this.nearness = new Float32Array(this.colors.length).fill(-Infinity);
  }

  /** Calls `span` with each row's run of samples in a triangle, the first one's nearness, and the change per sample. */
  scan(a: Point, b: Point, c: Point, span: (from: number, to: number, nearness: number, slope: number) => void): void {
    const [ux, uy, uz, vx, vy, vz] = [b[0] - a[0], b[1] - a[1], b[2] - a[2], c[0] - a[0], c[1] - a[1], c[2] - a[2]];
    const area = ux * vy - uy * vx;
    if (Math.abs(area) < 1e-6) return;
    const slope = (uz * vy - uy * vz) / area;
    const rise = (ux * vz - uz * vx) / area;
    let [top, middle, bottom] = [a, b, c];
    if (middle[1] < top[1]) [top, middle] = [middle, top];
    if (bottom[1] < middle[1]) [middle, bottom] = [bottom, middle];
    if (middle[1] < top[1]) [top, middle] = [middle, top];
    const end = Math.min(this.height, Math.ceil(bottom[1]));
    for (let row = Math.max(0, Math.ceil(top[1])); row < end; row++) {
      const long = columnAt(top, bottom, row);
      const short = row < middle[1] ? columnAt(top, middle, row) : columnAt(middle, bottom, row);
      const from = Math.max(0, Math.ceil(Math.min(long, short)));
      const to = Math.min(this.width, Math.ceil(Math.max(long, short)));
      if (from < to)
        span(row * this.width + from, row * this.width + to, a[2] + (from - a[0]) * slope + (row - a[1]) * rise, slope);
    }
  }

  /** Draws the parts of a line that are not behind something. A nearness of Infinity is in front of everything. */
  line(a: Point, b: Point, color: Rgb, thickness: number): void {
    let [from, to] = [0, 1];
    for (const [axis, size] of [
      [0, this.width],
      [1, this.height],
    ] as const) {
      const run = b[axis] - a[axis] || 1e-9;
      const [enter, leave] = [-a[axis] / run, (size - a[axis]) / run];
      from = Math.max(from, Math.min(enter, leave));
      to = Math.min(to, Math.max(enter, leave));
    }
    const steps = Math.ceil((to - from) * Math.max(1, Math.abs(b[0] - a[0]), Math.abs(b[1] - a[1])));
    for (let step = 0; step <= steps && from < to; step++) {
      const part = from + ((to - from) * step) / steps;
      const [x, y] = [a[0] + (b[0] - a[0]) * part, a[1] + (b[1] - a[1]) * part];
      if (a[2] + (b[2] - a[2]) * part < (this.nearness[Math.round(y) * this.width + Math.round(x)] ?? 0)) continue;
      this.rectangle(x - (thickness - 1) / 2, y - (thickness - 1) / 2, thickness, thickness, color);
    }
  }

  rectangle(x: number, y: number, width: number, height: number, color: Rgb): void {
    const [left, top, packed] = [Math.round(x), Math.round(y), pack(color)];
    for (let row = Math.max(0, top); row < Math.min(this.height, top + height); row++) {
      for (let column = Math.max(0, left); column < Math.min(this.width, left + width); column++) {
        this.colors[row * this.width + column] = packed;
      }
    }
  }

  toPng(text: Record<string, string>): Uint8Array {
    const { colors, width: stride } = this;
    const [width, height] = [stride / SAMPLES, this.height / SAMPLES];
    const data = new Uint8Array(width * height * 3);
    for (let row = 0, out = 0; row < height; row++) {
      for (let column = 0, at = row * SAMPLES * stride; column < width; column++, at += SAMPLES) {
        const a = colors[at] ?? 0;
        const b = colors[at + 1] ?? 0;
        const c = colors[at + stride] ?? 0;
        const d = colors[at + stride + 1] ?? 0;
        const redAndBlue = (a & 0xff00ff) + (b & 0xff00ff) + (c & 0xff00ff) + (d & 0xff00ff);
        data[out++] = redAndBlue >> 18;
        data[out++] = ((a & 0xff00) + (b & 0xff00) + (c & 0xff00) + (d & 0xff00)) >> 10;
        data[out++] = redAndBlue >> 2;
      }
    }
    return encode({ width, height, data, channels: 3, text });
  }
}

export const pack = ([red, green, blue]: Rgb): number => (red << 16) | (green << 8) | blue;

/** Mixes two packed colours. `share` of the result is `over`. */
export const blend = (under: number, over: number, share: number): number => {
  const weight = (share * 256) | 0;
  const redAndBlue = ((under & 0xff00ff) * (256 - weight) + (over & 0xff00ff) * weight) >>> 8;
  const green = ((under & 0xff00) * (256 - weight) + (over & 0xff00) * weight) >>> 8;
  return (redAndBlue & 0xff00ff) | (green & 0xff00);
};

const columnAt = (from: Point, to: Point, row: number): number =>
  from[0] + ((to[0] - from[0]) * (row - from[1])) / (to[1] - from[1]);
