/** Fans, columns and wings, with no browser. `test_geometry.py` hands in the games and positions. */

import assert from "node:assert/strict";
import { readFileSync } from "node:fs";
import { test } from "node:test";
import { cutFor, indexDrop, indexReach } from "../../src/lucie/web/art/faces.js";
import { cardsAt, keyOf } from "../../src/lucie/web/cards.js";
import { layOut } from "../../src/lucie/web/table/geometry/layout.js";

const TABLES = JSON.parse(readFileSync(process.env.LUCIE_TEST_TABLES, "utf8"));
/** What the header and the toolbar leave of phones either way up, a tablet and desktops. */
// biome-ignore format: pairs
const SIZES = [[316, 430], [356, 503], [356, 440], [567, 294], [780, 1000], [1400, 720], [2500, 1200]];
const HAIR_PX = 0.01;

/** Try each game in each room. `lay` lays out a position there, with any changes to the room. */
function everywhere(check, isConcerned = () => true) {
  const tables = TABLES.filter(({ game }) => isConcerned(game));
  assert.ok(tables.length);
  for (const { game, positions } of tables) {
    for (const [width, height] of SIZES) {
      const room = { width, height, fullHeight: height + 30, slots: game.piles, leftHanded: false };
      const lay = (position, changes) => layOut(game, position, { ...room, ...changes });
      check({ game, positions, room, lay, where: `${game.id} in ${width}×${height}` });
    }
  }
}

/** The same cards, with so many of them in one pile. */
function withLongPile(position, length, index) {
  const cards = position.piles.flat();
  const others = position.piles.length - 1;
  const piles = Array.from({ length: others }, (_, first) =>
    cards.slice(length).filter((_, at) => at % others === first),
  );
  return { ...position, piles: piles.toSpliced(index, 0, cards.slice(0, length)) };
}

const withLongPiles = (positions) => [
  ...positions,
  withLongPile(positions[0], 0, positions[0].piles.length - 1),
  ...[9, 14, 19].flatMap((length) => [0, 5].map((at) => withLongPile(positions[0], length, at))),
];
const piles = ({ seats }) => seats.filter(({ kind }) => kind === "pile");

test("each place has one seat, and each card one spot", () => {
  everywhere(({ game, positions, lay, where }) => {
    const position = positions.at(-1);
    const { seats } = lay(position);
    assert.equal(new Set(seats.map(keyOf)).size, game.piles + game.cells + 4, where);
    for (const seat of seats)
      assert.equal(seat.spots.length, cardsAt(position, seat).length, where);
  });
});

test("no card leaves the room or covers another place, for either hand", () => {
  everywhere(({ game, positions, room, lay, where }) => {
    for (const [turn, position] of withLongPiles([positions[0], positions.at(-1)]).entries()) {
      const { cardWidth: wide, seats } = lay(position, { leftHanded: turn % 2 === 1 });
      const shown = (seat) => seat.spots.length || seat.kind !== "pile" || game.spaces !== "none";
      const spots = seats
        .filter(shown)
        .flatMap((seat) =>
          (seat.spots.length ? seat.spots : [seat.rest]).map(({ x, y }) => ({ x, y, seat })),
        );
      for (const { x, y, seat } of spots) {
        assert.ok(Math.min(x, room.width - x) >= wide / 2 - HAIR_PX, where);
        assert.ok(Math.min(y, room.height - y) >= wide * 0.7 - HAIR_PX, where);
        const isNear = (other) =>
          Math.abs(other.x - x) < wide - HAIR_PX && Math.abs(other.y - y) < wide * 1.38;
        assert.ok(!spots.some((other) => other.seat !== seat && isNear(other)), where);
      }
    }
  });
});

test("each card shows its index, however long its pile", () => {
  everywhere(({ positions, lay, where }) => {
    for (const position of withLongPiles(positions)) {
      const layout = lay(position);
      const cut = cutFor(layout.cardWidth, layout.columns);
      const reach = indexReach(cut) * layout.cardWidth - HAIR_PX;
      const drop = layout.columns ? reach : indexDrop(cut) * layout.cardWidth - HAIR_PX;
      for (const { spots } of piles(layout)) {
        spots.slice(1).forEach(({ x, y }, under) => {
          const aside = (x - spots[under].x) * (spots[under].mirrored ? -1 : 1);
          assert.ok(aside >= reach || y - spots[under].y >= drop, where);
        });
      }
    }
  });
});

test("a deal's cards are large enough to read, and each place to press", () => {
  everywhere(({ positions, lay, where }) => {
    const { cardWidth, seats } = lay(positions[0]);
    assert.ok(cardWidth >= 24, where);
    for (const { box } of seats) assert.ok(Math.min(box.width, box.height) >= 44, where);
  });
});

test("no line of play sends a fan to another row, or past its neighbour", () => {
  everywhere(
    ({ positions, lay, where }) => {
      const dealt = piles(lay(positions[0]));
      for (const position of withLongPiles(positions)) {
        const fans = piles(lay(position)).filter(({ spots }) => spots.length);
        fans.slice(1).forEach(({ index, rest }, at) => {
          const before = fans[at];
          const isBeside = Math.abs(dealt[index].rest.y - dealt[before.index].rest.y) < HAIR_PX;
          const lower = rest.y - before.rest.y;
          assert.ok(
            isBeside ? Math.abs(lower) < HAIR_PX && rest.x > before.rest.x : lower > 1,
            where,
          );
        });
      }
    },
    ({ shape }) => shape === "fans",
  );
});

/** The felt between each pile and its neighbour to the right, in card widths. */
function gaps(layout) {
  const shown = piles(layout).filter(({ spots }) => spots.length);
  const xs = ({ spots }) => spots.map(({ x }) => x);
  return shown.slice(1).flatMap((seat, at) => {
    const gap = (Math.min(...xs(seat)) - Math.max(...xs(shown[at]))) / layout.cardWidth - 1;
    const lengths = [seat, shown[at]].map((each) => new Set(xs(each)).size);
    return Math.abs(seat.rest.y - shown[at].rest.y) < 1 ? [{ gap, lengths }] : [];
  });
}

test("columns never touch, and long fans keep more felt between them than short ones", () => {
  everywhere(
    ({ game, positions, lay, where }) => {
      for (const position of withLongPiles(positions)) {
        for (const { gap, lengths } of gaps(lay(position))) {
          const least = game.shape === "columns" ? 0.13 : Math.min(...lengths) > 5 ? 0.45 : 0.25;
          assert.ok(gap >= least, where);
        }
      }
    },
    ({ shape }) => shape !== "wings",
  );
});

test("on a phone, a row of long fans folds, and the cards keep most of their size", () => {
  const { game, positions } = TABLES.find((table) => table.game.id === "lucie");
  const cards = positions[0].piles.flat();
  for (const [lengths, share] of [
    [[7, 6, 5, ...Array(15).fill(2)], 0.9],
    [[8, 7, 3, 1, 1, 2, 3, 0, 2], 0.9],
  ]) {
    const room = { width: 356, height: 503, fullHeight: 533, slots: lengths.length };
    const lay = (counts) => {
      const stock = [...cards];
      const laid = counts.map((count) => stock.splice(0, count));
      return layOut(game, { ...positions[0], piles: laid }, room);
    };
    const [crowded, dealt] = [lay(lengths), lay(lengths.map(() => 2))];
    assert.ok(crowded.cardWidth >= dealt.cardWidth * share);
    assert.equal(new Set(piles(crowded)[0].spots.map(({ y }) => y)).size, 2);
  }
});

test("in a wide window, a castle's foundations stand well apart from its rows", () => {
  everywhere(
    ({ positions: [start], room, lay, where }) => {
      const { seats, cardWidth } = lay(start);
      const home = seats.find(({ kind }) => kind === "home").rest.x;
      const nearest = Math.min(...piles({ seats }).map(({ rest }) => Math.abs(rest.x - home)));
      assert.ok(room.width < room.height * 1.5 || nearest / cardWidth - 1 > 0.7, where);
    },
    ({ shape }) => shape === "wings",
  );
});

test("a panel under the table leaves each pile in its row", () => {
  const rowStarts = (layout) => {
    const seats = piles(layout).sort((one, other) => one.index - other.index);
    return seats.map(({ rest }, at) => Math.abs(rest.y - seats[at - 1]?.rest.y) > 1);
  };
  everywhere(({ positions: [start], room, lay, where }) => {
    assert.deepEqual(
      rowStarts(lay(start, { height: room.height - 60 })),
      rowStarts(lay(start)),
      where,
    );
  });
});

test("a left hand has the cells on the right, and the piles in the same order", () => {
  everywhere(
    ({ positions: [start], lay, where }) => {
      const [right, left] = [lay(start), lay(start, { leftHanded: true })];
      const x = ({ seats }, key) => seats.find((seat) => keyOf(seat) === key).rest.x;
      assert.ok(x(right, "cell-0") < x(right, "home-0"), where);
      assert.ok(x(left, "cell-0") > x(left, "home-0"), where);
      assert.deepEqual(piles(left).map(keyOf), piles(right).map(keyOf), where);
    },
    ({ id }) => id === "freecell",
  );
});
