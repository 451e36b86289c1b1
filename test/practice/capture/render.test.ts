import { decode } from 'fast-png';
import { expect, test } from 'vitest';
import { finish, paintView } from '../../../src/practice/capture/render.ts';
import { directions, displayStyles } from '../../../src/practice/capture/scene.ts';
import { loadIfc } from '../../../src/practice/ifc/load.ts';
import { openShapes } from '../../../src/practice/ifc/shapes.ts';
import { instances, samplePath, value } from '../ifc/models.ts';

const model = loadIfc(samplePath);
const shapes = openShapes(model);
const everything = model.elements.map(({ id, category }) => ({ id, category, shape: {} }));
// The entrance is in the middle of the east wall, on Level 1.
const entrance = instances(model, 'OST_Doors').find((door) => value(door, 'Mark') === 'D109');
const changed = (id, change) => everything.map((element) => (element.id === id ? { ...element, ...change } : element));
const RED = [255, 0, 0];
const redEntrance = changed(entrance.id, { color: RED });
const plan = { kind: 'plan', elevation: 0 };
const from = (direction) => ({ kind: 'direction', direction });
const section = (origin, normal, depth) => ({ kind: 'section', origin, normal, depth });

/** `find` gives the number of pixels that pass a test, and their middle as fractions of the picture. */
const capture = (elements, viewpoint, options = {}) => {
  const result = finish(paintView(shapes, elements, { viewpoint, width: 480, ...options }));
  const { width, height, data, text } = decode(result.png);
  expect([width, height]).toEqual([result.width, result.height]);
  const find = (passes) => {
    let [count, x, y] = [0, 0, 0];
    for (let at = 0; at < width * height; at++) {
      if (!passes(data[3 * at], data[3 * at + 1], data[3 * at + 2])) continue;
      [count, x, y] = [count + 1, x + (at % width), y + Math.floor(at / width)];
    }
    return { count, x: x / count / width, y: y / count / height };
  };
  return { width, height, text, find, key: Buffer.from(result.png).toString('base64') };
};

const isRed = (red, green, blue) => red > 120 && green < 50 && blue < 50;
const isCut = (red, green, blue) => red === 78 && green === 82 && blue === 90;
const isMark = (red, green, blue) => red === 176 && green === 84 && blue === 0;

test('the entrance is seen only from the east, and on the right side of each picture', () => {
  const seen = Object.fromEntries(
    directions.map((each) => [each, capture(redEntrance, from(each), { displayStyle: 'hidden_line' }).find(isRed)]),
  );
  expect(directions.filter((each) => seen[each].count > 0)).toEqual(['northeast', 'east', 'southeast']);
  expect(seen.northeast.x).toBeLessThan(0.4);
  expect(seen.east.x).toBeCloseTo(0.5, 1);
  expect(seen.southeast.x).toBeGreaterThan(0.6);
  expect(seen.east.y).toBeGreaterThan(0.7);
});

test("a plan has north up and its cut walls filled, and shows only its own level's doors", () => {
  const corner = instances(model, 'OST_Rooms').find(({ name }) => name === 'Store 108');
  const tinted = capture(changed(corner.id, { color: RED }), plan).find(
    (red, green, blue) => red === 255 && green < 200 && green === blue,
  );
  expect([tinted.x > 0.75, tinted.y < 0.35]).toEqual([true, true]);
  expect(capture(everything, plan).find(isCut).count).toBeGreaterThan(2000);
  const doorOnPlan = (elevation) =>
    capture(redEntrance, { kind: 'plan', elevation }, { displayStyle: 'wireframe' }).find(isRed);
  expect(doorOnPlan(0).x).toBeGreaterThan(0.9);
  expect(doorOnPlan(10.83).count).toBe(0);
});

test('a room is labelled in its plan', () => {
  const room = instances(model, 'OST_Rooms').find(({ name }) => name === 'Cafe 101');
  const labelled = changed(room.id, { label: { text: 'Café 101', at: room.location.point } });
  expect(capture(labelled, plan).key).not.toBe(capture(everything, plan).key);
  expect(capture(labelled, { kind: 'plan', elevation: 10.83 }).key).toBe(
    capture(everything, { kind: 'plan', elevation: 10.83 }).key,
  );
});

test('a section looks along its normal, as far as its depth', () => {
  const look = (normal, depth) => capture(redEntrance, section([30, 0, 0], normal, depth));
  expect(look([1, 0, 0]).find(isRed).count).toBeGreaterThan(500);
  expect(look([1, 0, 0], 10).find(isRed).count).toBe(0);
  expect(look([-1, 0, 0]).find(isRed).count).toBe(0);
  expect(look([-1, 0, 0]).find(isCut).count).toBeGreaterThan(5000);
});

test('in perspective the target is in the middle, and twice as far is a quarter of the area', () => {
  const at = (x) =>
    capture(
      redEntrance,
      { kind: 'perspective', eye: [x, 21.3, 3.7], target: [65.6, 21.3, 3.7] },
      { displayStyle: 'shaded' },
    ).find(isRed);
  const [near, far, inside] = [at(85.6), at(105.6), at(45.6)];
  expect([near.x, near.y]).toEqual([expect.closeTo(0.5, 1), expect.closeTo(0.5, 1)]);
  expect(near.count / far.count).toBeCloseTo(4, 0);
  expect(inside.count / near.count).toBeCloseTo(1, 1);
});

test('framing fills the picture with the element, and needs geometry', () => {
  const area = (frame) => capture(redEntrance, from('east'), { frame }).find(isRed).count;
  expect(area([entrance.id])).toBeGreaterThan(15 * area([]));
  expect(() => area([entrance.typeId])).toThrow('None of those elements has visible geometry');
});

test('the display styles differ, and only wireframe shows what is behind', () => {
  const pictures = displayStyles.map((displayStyle) => capture(redEntrance, from('top'), { displayStyle }));
  expect(new Set(pictures.map(({ key }) => key)).size).toBe(4);
  expect(pictures.map(({ find }) => find(isRed).count > 0)).toEqual([true, false, false, false]);
});

test('hiding, moving and transparency reveal what was covered', () => {
  const [roof] = instances(model, 'OST_Roofs');
  const floor = instances(model, 'OST_Floors').at(-1);
  const scene = changed(floor.id, { color: RED });
  const redArea = (change) =>
    capture(
      scene.flatMap((each) => (each.id === roof.id ? change(each) : each)),
      from('top'),
    ).find((red, green) => red > green + 100).count;
  expect(redArea((each) => each)).toBe(0);
  for (const change of [
    () => [],
    (each) => ({ ...each, shape: { offset: [0, 50, 0] } }),
    (each) => ({ ...each, transparency: 80 }),
  ]) {
    expect(redArea(change)).toBeGreaterThan(10_000);
  }
});

test('a wall that was made thicker keeps an opening for its door', () => {
  const { location } = model.elements.find(({ id }) => id === entrance.hostId);
  const wall = { id: entrance.hostId, category: 'OST_Walls', shape: { wall: { ...location, width: 3, height: 12 } } };
  const door = { ...redEntrance.find(({ id }) => id === entrance.id), color: undefined, selected: true };
  const picture = capture([wall, door], section([99, 0, 0], [-1, 0, 0]));
  expect(picture.find((red, _, blue) => blue > red + 100).count).toBeGreaterThan(2000);
  expect(capture([wall], plan).find(isCut).count).toBeGreaterThan(10_000);
});

test.each([
  [320, everything, from('southeast')],
  [2400, everything, plan],
  [640, [], plan],
])('a picture %i wide carries the mark of the practice host', (width, elements, viewpoint) => {
  const picture = capture(elements, viewpoint, { width });
  const mark = picture.find(isMark);
  expect([picture.width, picture.height <= width]).toEqual([width, true]);
  expect([mark.count > 500, mark.x < 0.3, mark.y > 0.9]).toEqual([true, true, true]);
  expect(picture.text.Software).toContain('practice host');
});
