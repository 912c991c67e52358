"""What ten times the live matches costs, a large league, a burst of deadlines, and bytes stored."""

import argparse
import json
import statistics
from collections import defaultdict
from contextlib import ExitStack

from benchmarks import setup
from harness.servers import Postgres, Redis, Smtp, Turnpost

ROUNDS = 7


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--tiny", action="store_true", help="only check that it all works")
    tiny = parser.parse_args().tiny
    small, deadlines, times, played = (200, 100, 2, 1) if tiny else (100_000, 20_000, 30, 40)
    entrants = 20 if tiny else 500
    sizes = {"small": small, "large": 10 * small}
    setup.require("postgres", "redis-server")

    with ExitStack() as running:
        folder = running.enter_context(setup.scratch_folder())
        tuned = ("shared_buffers=1GB", "max_wal_size=8GB", "maintenance_work_mem=512MB")
        postgres = running.enter_context(Postgres(*tuned, durable=True))
        setup.use_database(postgres.new_database("small"), folder)
        from benchmarks import bulk, league, probes  # They need Django to be set up.

        probes.switch_to("storage")
        postgres.new_database("storage", copy_of="small")
        print("Bytes stored:", stored := probes.storage(played), flush=True)

        probes.switch_to("small")
        templates = bulk.Templates()
        templates.load(0, small)
        probes.switch_to("large")
        url = postgres.new_database("large", copy_of="small")
        templates.load(small, sizes["large"])

        at: dict[str, probes.Probes] = {}
        found: dict[tuple[str, str], list[float]] = defaultdict(list)
        for name, size in list(sizes.items()) * ROUNDS:
            probes.switch_to(name)
            at[name] = at[name] if name in at else probes.Probes(templates, size)
            for probe in at[name].all:
                found[probe, name] += at[name].time(probe, times)
        print(f"{'Median ms':12}{small:>12,}{sizes['large']:>12,}{'Ratio':>8}  Tables scanned")
        ratios = {}
        for probe in at["large"].all:
            few, many = (statistics.median(found[probe, name]) for name in sizes)
            ratios[probe], scans = round(many / few, 2), at["large"].scans(probe)
            print(f"{probe:12}{few:12.2f}{many:12.2f}{ratios[probe]:8.2f}  {scans or 'none'}")

        redis, smtp = running.enter_context(Redis()), running.enter_context(Smtp())
        variables = {"DATABASE_URL": url, "REDIS_URL": redis.url, "EMAIL_URL": smtp.url}
        web = Turnpost(folder, **variables, TURNPOST_SWEEP_SECONDS=1 if tiny else 5)
        workers = [web.celery("worker", "--concurrency", 1, "-n", name) for name in "abc"]
        for process in (web, *workers, web.celery("beat")):
            running.enter_context(process)
        probes.wait_for_sending()
        print("A league:", season := league.start(web, at["large"].next_move, entrants), flush=True)
        print(f"Applying {deadlines:,} deadlines with {len(workers)} workers.", flush=True)
        burst = probes.burst(web, at["large"], deadlines)
        print(json.dumps({"ratios": ratios, "league": season, "burst": burst, "storage": stored}))


if __name__ == "__main__":
    main()
