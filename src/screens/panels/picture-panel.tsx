import { readFile } from 'node:fs/promises';
import { Box } from 'ink';
import { memo, type ReactNode, use } from 'react';
import { FadedContext, Pixels, Text, ThemeContext } from '../components/text.tsx';
import { colourAt, type Picture, readPicture, shrink } from '../text/pixels.ts';
import { canShowPictures } from '../text/theme.ts';
import type { Panel, Size } from './panel.ts';

type Run = { x: number; upper: number; lower: number; count: number };

const SEE_IT = 'o opens the picture at full size.';

/** A PNG in half blocks, which every colour terminal can draw. */
export const picturePanel = async (file: string): Promise<Panel> => {
  const picture = readPicture(await readFile(file));
  return {
    render: ({ width, height }): ReactNode => <PictureView picture={picture} width={width} height={height} />,
    move: (): void => {},
    page: (): number => 1,
    speak: (): string => SEE_IT,
  };
};

const PictureView = memo(({ picture, width, height }: Size & { picture: Picture }): ReactNode => {
  const isShown = canShowPictures(use(ThemeContext)) && !use(FadedContext);
  const small = shrink(picture, width - 2, Math.max(1, height - 1) * 2);
  return (
    <Box height={height} flexDirection="column" alignItems="center" justifyContent="center">
      {Array.from({ length: isShown ? Math.ceil(small.height / 2) : 0 }, (_, row) => row * 2).map((y) => (
        <Box key={y} flexShrink={0}>
          {runsOf(small, y).map(({ x, ...run }) => (
            <Pixels key={x} {...run} />
          ))}
        </Box>
      ))}
      <Box>
        <Text tone="muted">{SEE_IT}</Text>
      </Box>
    </Box>
  );
});

/** Neighbours that look the same are drawn as one, since each change of colour costs Ink time. */
const runsOf = (picture: Picture, y: number): Run[] => {
  const runs: Run[] = [];
  for (let x = 0; x < picture.width; x++) {
    const [upper, lower, last] = [colourAt(picture, x, y), colourAt(picture, x, y + 1), runs.at(-1)];
    if (last?.upper === upper && last.lower === lower) last.count++;
    else runs.push({ x, upper, lower, count: 1 });
  }
  return runs;
};
