// A PNG shrunk to the colours of terminal cells.
import { convertIndexedToRgb, decode, hasPngSignature } from 'fast-png';
import { Failure } from '../../platform/errors.ts';

/** Red, green and blue for each pixel, on white where it was transparent. */
export type Picture = { width: number; height: number; rgb: Uint8Array };

// Twice the largest capture each way.
const MOST_PIXELS = 4800 * 4800;
// More than any terminal can show.
const KEPT_WIDTH = 640;
// An average alone would wash a drawing's thin lines out.
const DARKEST_SHARE = 0.3;
const CUBE_LEVELS = [0, 95, 135, 175, 215, 255];

export const readPicture = (png: Buffer): Picture => {
  if (!hasPngSignature(png) || png.length < 24 || png.readUInt32BE(16) * png.readUInt32BE(20) > MOST_PIXELS)
    throw new Failure('no_capture', 'This picture cannot be shown here. o opens it.');
  const image = decode(png);
  const { width, height, palette } = image;
  const data = palette ? convertIndexedToRgb(image) : image.data;
  const channels = palette ? (palette[0]?.length ?? 3) : image.channels;
  const scale = image.depth === 16 ? 257 : 1;
  const rgb = new Uint8Array(width * height * 3);
  for (let at = 0; at < rgb.length; at++) {
    const pixel = Math.floor(at / 3) * channels;
    const opacity = channels % 2 === 0 ? (data[pixel + channels - 1] ?? 0) / scale / 255 : 1;
    rgb[at] = 255 - opacity * (255 - (data[pixel + (channels < 3 ? 0 : at % 3)] ?? 0) / scale);
  }
  return shrink({ width, height, rgb }, KEPT_WIDTH, KEPT_WIDTH);
};

/** To fit the size, in proportion. It is never enlarged. */
export const shrink = (picture: Picture, mostWidth: number, mostHeight: number): Picture => {
  const step = Math.max(1, picture.width / mostWidth, picture.height / mostHeight);
  const [width, height] = [
    Math.max(1, Math.floor(picture.width / step)),
    Math.max(1, Math.floor(picture.height / step)),
  ];
  const rgb = new Uint8Array(width * height * 3);
  for (let at = 0; at < rgb.length; at++) {
    const [x, y] = [Math.floor(at / 3) % width, Math.floor(at / 3 / width)];
    let [sum, pixels, darkest] = [0, 0, 255];
    for (let row = Math.floor(y * step); row < Math.min(picture.height, Math.floor((y + 1) * step)); row++) {
      for (let column = Math.floor(x * step); column < Math.min(picture.width, Math.floor((x + 1) * step)); column++) {
        const value = picture.rgb[(row * picture.width + column) * 3 + (at % 3)] ?? 255;
        sum += value;
        pixels++;
        darkest = Math.min(darkest, value);
      }
    }
    rgb[at] = (sum / pixels) * (1 - DARKEST_SHARE) + darkest * DARKEST_SHARE + 0.5;
  }
  return { width, height, rgb };
};

/** The nearest of the terminal's 256 colours. */
export const colourAt = ({ width, height, rgb }: Picture, x: number, y: number): number => {
  const at = (Math.min(y, height - 1) * width + x) * 3;
  const colour = [...rgb.subarray(at, at + 3)];
  const levels = colour.map((value) => (value < 48 ? 0 : value < 115 ? 1 : Math.floor((value - 35) / 40)));
  const [red = 0, green = 0, blue = 0] = levels;
  const grey = Math.max(0, Math.min(23, Math.round((colour.reduce((a, b) => a + b) / 3 - 8) / 10)));
  const distance = (shade: (channel: number) => number): number =>
    colour.reduce((sum, value, channel) => sum + (value - shade(channel)) ** 2, 0);
  const isGrey = distance(() => 8 + grey * 10) < distance((channel) => CUBE_LEVELS[levels[channel] ?? 0] ?? 0);
  return isGrey ? 232 + grey : 16 + 36 * red + 6 * green + blue;
};
