"""The few lines that end a pytest run under `--agent-pyramid`."""

from math import sqrt

from agent_testkit.results.session import SessionResults, Tier, Traffic

_WIDTH = 21


def pyramid_lines(session: SessionResults) -> list[str]:
    """A line for each level, from the top down, and then the model calls."""
    tiers = session.pyramid
    most = max(tier.tests for tier in tiers)
    return [*(_tier(tier, most) for tier in tiers), *_traffic(session.traffic)]


def _tier(tier: Tier, most: int) -> str:
    # The area of a level, and not its width, would match its tests: a small top stays visible.
    bar = "#" * (int(sqrt(tier.tests / most) * (_WIDTH // 2)) * 2 + 1) if tier.tests else ""
    others = [f"{number} {name}" for name, number in tier.counts.items() if name != "passed"]
    tests = f"{tier.tests:>6,} {'test ' if tier.tests == 1 else 'tests'}"
    line = f"{tier.level:<5} {bar:^{_WIDTH}} {tests} {tier.seconds:>8.2f} s  {', '.join(others)}"
    return line.rstrip()


def _traffic(traffic: Traffic) -> list[str]:
    lines = [f"Model calls: {traffic.replayed:,} replayed, {traffic.live:,} live"]
    if traffic.replayed:
        saved = f"{traffic.tokens_saved:,} tokens, {traffic.seconds_saved:,.1f} s of model time"
        lines.append(f"Saved by replay: {saved}{_cost(traffic.usd_saved)}")
    if traffic.live:
        lines.append(f"Spent: {traffic.tokens_spent:,} tokens{_cost(traffic.usd_spent)}")
    return lines


def _cost(usd: float | None) -> str:
    return f", ${usd:,.4f}" if usd else ""
