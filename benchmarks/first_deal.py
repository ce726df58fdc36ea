"""A first deal of La Belle Lucie, dealt and proved: python benchmarks/first_deal.py

With `--solvitaire PATH`, a built copy of Solvitaire decides the same numbered deals.
"""

import argparse
import json
import statistics
import subprocess
import sys
import tempfile
import time
from pathlib import Path

from lucie import solver
from lucie.rules import GAMES, first_layout
from lucie.surveys import plan_of, survey
from lucie.surveys.chunks import play_chunk, warm_up

LUCIE = GAMES["lucie"]
SOLVITAIRE_RULES = {
    "tableau piles": {"count": 18, "build policy": "same-suit", "spaces policy": "no-build"}
}


def microseconds_a_deal(jobs, **source):
    """The median of three whole surveys."""
    runs = [survey(LUCIE, first_deal=True, jobs=jobs, **source) for _ in range(3)]
    return statistics.median(run.seconds / run.games * 1e6 for run in runs)


def solvitaire(program, deals):
    """Its verdict on each deal, and the milliseconds that it says it searched."""
    with tempfile.TemporaryDirectory() as folder:
        Path(folder, "rules.json").write_text(json.dumps(SOLVITAIRE_RULES))
        for deal in deals:
            fans = first_layout(LUCIE, deal).piles
            piles = [[card.replace("T", "10") for card in fan] for fan in fans]
            Path(folder, f"{deal}.json").write_text(json.dumps({"tableau piles": piles}))
        options = "--custom-rules rules.json --streamliners auto-foundations --classify"
        command = [program.resolve(), *options.split(), "--timeout", "60000"]
        command += [f"{deal}.json" for deal in deals]
        done = subprocess.run(command, cwd=folder, capture_output=True, text=True, check=True)
    rows = [line.split(", ") for line in done.stdout.splitlines() if line.startswith(", ")]
    return [row[1] for row in rows], [int(row[2]) for row in rows]


def compare(program, deals):
    verdicts, times = solvitaire(program, deals)
    plan = plan_of(LUCIE, None, deals, first_deal=True)
    warm_up(plan)
    # One pass: repeating so few deals would teach the processor their branches.
    began = time.perf_counter()
    play_chunk(plan, deals)
    ours = (time.perf_counter() - began) / len(deals)
    cleared = [solver.most_home(first_layout(LUCIE, deal)) == 52 for deal in deals]
    expected = ["solved" if clears else "unsolvable" for clears in cleared]
    pairs = list(zip(verdicts, expected, strict=True))
    differing = sum(theirs not in (own, "timed-out") for theirs, own in pairs)
    print(f"Deals 1 to {len(deals)}, of which {sum(cleared)} can be cleared:")
    print(f"  Lucie       {ours * 1e6:10.1f} µs a deal, the call from Python included")
    print(f"  Solvitaire  {statistics.fmean(times) * 1e3:10.1f} µs a deal, without its start-up")
    print(f"  verdicts    {sum(a == b for a, b in pairs)} agree, {differing} contradict")
    return differing


def main():
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--games", type=int, default=3_000_000)
    parser.add_argument("--solvitaire", type=Path, metavar="PATH")
    parser.add_argument("--deals", type=int, default=150, help="how many Solvitaire is given")
    options = parser.parse_args()
    one, two = (microseconds_a_deal(jobs, games=options.games) for jobs in (1, 2))
    numbered = microseconds_a_deal(1, deals=range(1, options.games + 1))
    print(f"Seeded deals, one job    {one:.2f} µs a deal (target: at most 3, aim 1)")
    print(f"Numbered deals, one job  {numbered:.2f} µs a deal")
    print(f"Two jobs                 {one / two:.2f} times one (target: at least 1.7)")
    if options.solvitaire and compare(options.solvitaire, range(1, options.deals + 1)):
        sys.exit(1)


if __name__ == "__main__":
    main()
