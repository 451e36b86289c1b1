// Scrolling text. Ink lays the blocks out, and each `Lines` among them draws only its rows that are in view.
import { Box, type DOMElement, measureElement } from 'ink';
import {
  createContext,
  memo,
  type ReactNode,
  type RefObject,
  use,
  useLayoutEffect,
  useMemo,
  useRef,
  useState,
} from 'react';
import type { Scroll } from '../panels/scroll.ts';
import { type LineSource, Wrapped } from '../text/wrap.ts';
import { FittedText } from './text.tsx';

type Viewport = { scroll: Scroll; top: number; height: number; content: RefObject<DOMElement | null> };
type Props = { scroll: Scroll; width: number; height: number; children: ReactNode };

const ViewportContext = createContext<Viewport | undefined>(undefined);
const WidthContext = createContext(80);

/** As tall as its content, up to `height`. */
export const ScrollView = ({ scroll, width, height, children }: Props): ReactNode => {
  const content = useRef<DOMElement>(null);
  const top = scroll.fitTo(height);
  const viewport = useMemo(() => ({ scroll, top, height, content }), [scroll, top, height]);
  useLayoutEffect(() => scroll.measured(content.current ? measureElement(content.current).height : 0));
  return (
    <Box width={width} maxHeight={height} flexShrink={0} flexDirection="column" overflowY="hidden" contentOffsetY={top}>
      <Box key={scroll.id} ref={content} flexDirection="column" flexShrink={0}>
        <ViewportContext value={viewport}>
          <WidthContext value={width}>{children}</WidthContext>
        </ViewportContext>
      </Box>
    </Box>
  );
};

/** The cells that a block of a `ScrollView` may take. */
export const useWidth = (): number => use(WidthContext);

export const Indented = ({ children }: { children: ReactNode }): ReactNode => (
  <Box flexDirection="column" flexShrink={0} paddingLeft={2}>
    <WidthContext value={useWidth() - 2}>{children}</WidthContext>
  </Box>
);

/** Wrapped lines, any number of them. `reveal` is one to scroll to at first. */
export const Lines = ({ source, reveal }: { source: LineSource; reveal?: number }): ReactNode => {
  const [viewport, width] = [use(ViewportContext), useWidth()];
  const wrapped = useMemo(() => new Wrapped(source, width), [source, width]);
  const box = useRef<DOMElement>(null);
  // Where it starts is known only after Ink's layout. A second render is needed only if the guess left rows out.
  const offset = useRef(0);
  const [, renderAgain] = useState({});
  const inView = (): [number, number] => {
    const start = (viewport?.top ?? 0) - offset.current;
    const clamp = (row: number): number => Math.max(0, Math.min(row, wrapped.count));
    return [clamp(start), clamp(start + (viewport?.height ?? wrapped.count))];
  };
  const [first, end] = inView();
  useLayoutEffect(() => {
    if (!box.current || !viewport?.content.current) return;
    offset.current = measureElement(box.current).y - measureElement(viewport.content.current).y;
    if (reveal !== undefined) viewport.scroll.startAt(offset.current + wrapped.firstRowOf(reveal));
    const [from, to] = inView();
    if (from < to && (from < first || to > end)) renderAgain({});
  });
  return (
    <Box ref={box} height={wrapped.count} paddingTop={first} flexShrink={0} flexDirection="column">
      {Array.from({ length: end - first }, (_, row) => first + row).map((index) => (
        <WrappedRow key={index} wrapped={wrapped} index={index} />
      ))}
    </Box>
  );
};

const WrappedRow = memo(({ wrapped, index }: { wrapped: Wrapped; index: number }): ReactNode => {
  const { indent, phrases } = wrapped.row(index);
  return <FittedText indent={indent}>{phrases}</FittedText>;
});
