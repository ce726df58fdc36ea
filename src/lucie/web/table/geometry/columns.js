/**
 * Columns, with cells and foundations above them or, in a low window, at their sides. Where one
 * tier of columns would be too narrow, there are two.
 */

import { cutFor, indexReach } from "../../art/faces.js";
import { boxAround, SHRINK, SMALLEST_PX, stackRow, stackSeat, sum, TALL } from "./seats.js";

/** @import {Layout, Position, Seat} from "../../types.js" */
/** @import {Room} from "./layout.js" */

/**
 * @typedef {object} Plan
 * @property {number} shelves rows of cells and foundations above the columns; 0 if at their sides
 * @property {number} tiers rows of columns
 * @property {number} lanes how many places lie side by side
 */

const USUAL_LENGTH = [0, 11, 8]; // by tiers: columns up to this long never change the cards' size
const ROW = TALL + 0.2;
const CLOSE = 0.93;
const EDGE_PX = 3;
const LOOSEST = 1.12; // small cards show this much of their width, for a finger to find them
const TOO_NARROW_PX = 42;
const MOST_IN_ONE_TIER = 8; // so many columns stay side by side in any window
const LANE = 1.14; // in card widths, so that no two columns touch
const FILE = 4; // cells at the side stand so many deep
const CLEARLY_LARGER = 1.08;

/** @param {number} width */
const reach = (width) => indexReach(cutFor(width, true)) * width;
/** @param {Plan} plan @param {Room} room */
const widestLane = ({ lanes }, room) => (room.width - 2 * EDGE_PX) / lanes;
/** What a tall phone can leave above and below the shelves. @param {Plan} plan @param {Room} room */
const spare = ({ shelves, tiers }, { width, fullHeight }) =>
  shelves + tiers > 2 ? 0 : Math.max(0, Math.min(fullHeight - width * 1.2, width) / 10);
/** Where the columns begin. @param {Plan} plan @param {Room} room @param {number} width */
const topOf = (plan, room, width) =>
  width * (plan.shelves ? plan.shelves * ROW + 0.14 : 0.1) + 2 * spare(plan, room);
/** The height of a tier of single cards. @param {Plan} plan @param {number} width */
const footOf = ({ tiers }, width) => width * (TALL + (tiers > 1 ? 0.2 : 0.06));
/** The height that is left for the covered cards of all tiers. @param {Plan} plan @param {Room} room @param {number} width */
const depthOf = (plan, room, width) =>
  room.height - topOf(plan, room, width) - plan.tiers * footOf(plan, width);

/** @param {Position} position @param {Room} room @returns {Layout} */
export function layColumns(position, room) {
  const plan = bestPlan(position, room);
  const across = Math.ceil(position.piles.length / plan.tiers);
  const tiers = Array.from({ length: plan.tiers }, (_, tier) =>
    position.piles.slice(tier * across, (tier + 1) * across),
  );
  const covered = tiers.map((piles) => Math.max(1, ...piles.map((pile) => pile.length)) - 1);
  const cardWidth = widthFor(plan, room, sum(covered));
  const apart = (/** @type {number} */ most) => Math.min(most, Math.max(cardWidth * 1.3, 48));
  const pitch = apart(widestLane(plan, room));
  // Columns under a longer shelf need not stand as close as its places do.
  const stride = plan.shelves ? apart(widestLane({ ...plan, lanes: across }, room)) : pitch;
  const depth = depthOf(plan, room, cardWidth);
  const loose = cutFor(cardWidth, true).small
    ? Math.max(
        reach(cardWidth),
        Math.min(cardWidth * LOOSEST, depth / plan.tiers / (USUAL_LENGTH[plan.tiers] - 3)),
      )
    : reach(cardWidth) * 1.1;
  const depths = shareOut(depth, covered, reach(cardWidth));
  const sides = plan.shelves ? 0 : sideLanes(position.cells.length) - sideLanes(4);
  const middle = room.width / 2 + ((room.leftHanded ? -sides : sides) * pitch) / 2;

  const columns = tiers.flatMap((piles, tier) => {
    const foot = footOf(plan, cardWidth);
    const top = topOf(plan, room, cardWidth) + tier * (depths[0] + foot);
    const height = tier === plan.tiers - 1 ? room.height : depths[tier] + foot;
    const y = top + (cardWidth * TALL) / 2;
    return piles.map((pile, at) => {
      const x = middle + (at - (piles.length - 1) / 2) * stride;
      const gaps = Math.max(pile.length - 1, 0);
      const step = Math.min(loose, depths[tier] / Math.max(gaps, 1));
      const length = gaps * step;
      return /** @type {Seat} */ ({
        kind: "pile",
        index: tier * across + at,
        box: boxAround(x, y + length / 2, cardWidth * 1.06, length + cardWidth * (TALL + 0.06)),
        lane: { x: x - stride / 2, y: top, width: stride, height },
        rest: { x, y, turn: 0 },
        spots: pile.map((_, under) => ({ x, y: y + under * step, turn: 0 })),
      });
    });
  });
  const seats = plan.shelves
    ? [...shelved(position, plan, room, pitch, cardWidth), ...columns].sort(byRows)
    : [...atTheSides(position, plan, room, pitch, cardWidth), ...columns].sort(byLanes);
  return { cardWidth, columns: true, seats };
}

/** @param {Seat} one @param {Seat} other */
const byLanes = (one, other) => one.rest.x - other.rest.x;
/** @param {Seat} one @param {Seat} other */
const byRows = (one, other) => one.rest.y - other.rest.y || byLanes(one, other);

/** The lanes that so many cells or foundations take at a side, with their gap. @param {number} count */
const sideLanes = (count) => (count ? Math.ceil(count / FILE) + 0.2 : 0);

/** It depends on the window alone, so that no move or hint rearranges the table. @param {Position} position @param {Room} room */
function bestPlan({ piles: { length: piles }, cells: { length: cells } }, room) {
  const isLow = room.fullHeight < 480 && room.width > room.fullHeight * 1.3;
  const isNarrow = piles > MOST_IN_ONE_TIER && (room.width - 2 * EDGE_PX) / piles < TOO_NARROW_PX;
  /** The plainest first. @type {Plan[]} */
  const plans = isLow
    ? [{ shelves: 0, tiers: 1, lanes: piles + sideLanes(cells) + sideLanes(4) }]
    : [];
  for (const tiers of isNarrow ? [1, 2] : [1]) {
    const across = Math.ceil(piles / tiers);
    plans.push({ shelves: 1, tiers, lanes: Math.max(across, cells + 4) });
    if (cells) plans.push({ shelves: 2, tiers, lanes: Math.max(across, cells, 4) });
  }
  /** @param {Plan} plan */
  const width = (plan) => widthFor(plan, { ...room, height: room.fullHeight * 0.94 }, 0);
  return plans.reduce((best, plan) => (width(plan) > width(best) * CLEARLY_LARGER ? plan : best));
}

/** @param {Plan} plan @param {Room} room @param {number} covered cards, in the longest column of each tier together */
function widthFor(plan, room, covered) {
  const gaps = Math.max(covered, plan.tiers * (USUAL_LENGTH[plan.tiers] - 1));
  let width = widestLane(plan, room) / LANE;
  if (!plan.shelves) width = Math.min(width, room.height / (FILE * (TALL + 0.08)));
  while (width > SMALLEST_PX && gaps * reach(width) > depthOf(plan, room, width)) width *= SHRINK;
  return width;
}

/** Two tiers have half each, until a long column needs more. @param {number} depth @param {number[]} covered @param {number} step */
function shareOut(depth, [upper, lower], step) {
  if (lower === undefined) return [depth];
  const first = Math.max(upper * step, Math.min(depth / 2, depth - lower * step));
  return [first, depth - first];
}

/** @param {Position} position @param {Plan} plan @param {Room} room @param {number} pitch @param {number} cardWidth */
function shelved(position, plan, room, pitch, cardWidth) {
  const cells = position.cells.length;
  return /** @type {const} */ (["home", "cell"]).flatMap((kind, shelf) => {
    const y = spare(plan, room) + cardWidth * ROW * (Math.min(shelf, plan.shelves - 1) + 0.5);
    if (plan.shelves > 1 || !cells)
      return stackRow(position, kind, room.width / 2, y, pitch, cardWidth);
    // Each group closes up towards its edge, which sets the cells apart from the foundations.
    const count = kind === "cell" ? cells : 4;
    const close = plan.lanes < cells + 5 ? Math.max(CLOSE, (cardWidth * 1.02) / pitch) : 1;
    const outwards = ((plan.lanes - 1 - (count - 1) * close) * pitch) / 2;
    const x = room.width / 2 + ((kind === "cell") === room.leftHanded ? outwards : -outwards);
    return stackRow(position, kind, x, y, pitch * close, cardWidth);
  });
}

/** @param {Position} position @param {Plan} plan @param {Room} room @param {number} pitch @param {number} cardWidth */
function atTheSides({ cells, foundations }, { lanes }, room, pitch, cardWidth) {
  const down = Math.min(room.height / FILE, Math.max(cardWidth * ROW, 44));
  /** @param {"home" | "cell"} kind @param {number} index @param {number} count */
  const stack = (kind, index, count) => {
    const outwards = ((lanes - 1) / 2 - Math.floor(index / FILE)) * pitch;
    const x = room.width / 2 + ((kind === "cell") === room.leftHanded ? outwards : -outwards);
    return stackSeat({ kind, index }, x, ((index % FILE) + 0.5) * down, cardWidth, count);
  };
  return [
    ...cells.map((card, index) => stack("cell", index, card ? 1 : 0)),
    ...foundations.map((height, index) => stack("home", index, height)),
  ];
}
