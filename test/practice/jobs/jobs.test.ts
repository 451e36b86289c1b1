import { readdirSync, readFileSync } from 'node:fs';
import path from 'node:path';
import { describe, expect, test } from 'vitest';
import { hasSharedModels, sharedModel } from '../ifc/models.ts';
import { sharedHost } from '../support.ts';

const folder = path.join(import.meta.dirname, 'scripts');
const near = (value: number) => expect.closeTo(value, 3);
const some = (...items: unknown[]) => expect.arrayContaining(items);
const like = (members: object) => expect.objectContaining(members);
const PARTITION_FEET = 0.124 / 0.3048;

/** What each script must give on the duplex: counts and sizes from IfcOpenShell, and else plain arithmetic. */
const EXPECTED = {
  '01-count-by-category': like({ Walls: 57, Doors: 14, Windows: 24, Casework: 43, Furniture: 18 }),
  '01-doors-by-level-and-type': like({ 'Level 2': like({ 'M_Single-Flush: 0864 x 2032mm': 6 }) }),
  '01-levels-with-walls': some(like({ level: 'Level 2', elevation: '3.100', storey: true })),
  '01-wall-types-in-use': some(like({ name: 'Exterior - Brick on Block', function: 'Exterior', width_mm: 417 })),
  '02-duplicate-marks': { checked: 38, twins: [] },
  '02-missing-fire-rating': { missing: [], rated: 14 },
  '02-parameter-audit': some(like({ name: 'Length', group: 'Dimensions', storage: 'Double', read_only: true })),
  '02-rooms-without-department': some({ number: 'A101', name: 'Foyer A101', phase: 'New Construction' }),
  '03-comment-exterior-walls': { changed: 12, status: 'Committed' },
  '03-project-information': ['2027-01', 'Harbour Trust', 'For construction', '2027-01'],
  '03-rename-types': some('W_4835mm x 2420mm'),
  '03-renumber-doors-by-room': like({ A101: 1, B204: 1 }),
  '04-colour-walls-by-type': like({ 'Exterior - Brick on Block': [0, 120, 200] }),
  '04-filter-by-rule': [['Exterior walls', 255]],
  '04-isolate-in-a-section-box': [expect.stringMatching(/^Room /), true, true],
  '04-select-long-walls': 19,
  '05-floor-layers': some([141232, 'Concrete', 'None', 8.227]),
  '05-material-takeoff': like({ 'Masonry - Brick': { m3: expect.closeTo(24.6, 1), m2: expect.closeTo(272, 1) } }),
  '05-room-areas': some({ number: 'A101', level: 'Level 1', m2: 17.94, perimeter_m: 24.22, height_m: 2.6 }),
  '05-window-to-wall-ratio': { north: near(218.653), south: near(218.653), east: near(128.229), west: near(128.229) },
  '06-families-groups-and-imports': like({ in_place: [], groups: 0 }),
  '06-links-and-worksets': like({ workshared: true, wall: ['Workset1', 'NotOwned', ''] }),
  '06-room-boundaries': some(like({ room: 'A205', state: 'enclosed', walls: 4 })),
  '06-warnings-by-kind': { '6e1efefe-c8e0-483d-8482-150b9f1da21a': like({ duplicate: true, severity: 'Warning' }) },
  '07-plans-from-a-template': some(['Fire - Level 1', 50, 'Fire - Level 1 Copy 1', 'Level 1', true]),
  '07-section-along-a-wall': ['Along the longest wall', 'Section', true, near(0)],
  '07-sheets-with-plans': some({ sheet: 'B-004', width: near(841 / 304.8), fits: true, detail: '1' }),
  '07-views-not-on-sheets': { sheets: [], unplaced: some(['Level 1', 'FloorPlan', 100, 'Architectural', null, -1]) },
  '08-floor-and-ceiling-of-a-room': like({ floor_top: near(0.1), ceiling_underside: near(8) }),
  '08-levels-and-grids': { level: 'Plant', rise: near(3500 / 304.8), grids: some(['X3', 60, false]) },
  '08-new-wall-type': [1, near(200), 1, -1, true],
  '08-walls-round-a-new-room': like({ area: near((20 - PARTITION_FEET) * (15 - PARTITION_FEET)), inside: true }),
  '09-copy-and-rotate-furniture': { apart: near(5), turned: near(90), origin: true, same_type: true },
  '09-door-in-a-wall': [true, true, true],
  '09-move-and-delete': [near(3), true, true, false],
  '09-retype-windows': [2, ['Special']],
  '10-door-schedule': some(['Door', 'Level', 'Family and Type', 'Width'], some('A101', 'Level 1', '1.250')),
  '10-notes-on-a-plan': [
    ['CHECK ON SITE', 5, true],
    ['BY OTHERS', 10, true],
  ],
  '10-room-schedule-on-a-sheet': like({ fields: ['Number', 'Name', 'Level'], rooms: 10, on_sheet: true }),
  '10-tag-doors-and-rooms': { doors: ['A101', 'A102', 'A104', 'B101', 'B102', 'B104'], rooms: some('A101', 'B105') },
};

describe.skipIf(!hasSharedModels)('four scripts for each of the ten jobs (skipped without ../shared/models)', () => {
  const start = (flag: string) => sharedHost(() => ({ models: [sharedModel('duplex.ifc')], flags: [flag] }));
  const run = (host, name: string) =>
    host.query(readFileSync(path.join(folder, `${name}.py`), 'utf8'), { mode: 'dry_run' });
  const names = readdirSync(folder).map((file) => path.parse(file).name);

  describe('on IronPython 2.7', () => {
    const host = start('--python=2.7');
    test.each(names.filter((name) => !name.includes('worksets')))('%s', async (name) => {
      expect(await run(host, name)).toEqual(EXPECTED[name]);
    });
  });

  describe('on a workshared model', () => {
    const host = start('--workshared');
    test.each(names.filter((name) => name.includes('worksets')))('%s', async (name) => {
      expect(await run(host, name)).toEqual(EXPECTED[name]);
    });
  });
});
