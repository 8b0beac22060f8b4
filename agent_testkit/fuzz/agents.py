"""Let Hypothesis play the model."""

import sys
from collections.abc import Collection, Iterable, Iterator
from dataclasses import replace
from typing import Any

import hypothesis
from langchain_core.runnables import RunnableConfig

from agent_testkit.fuzz.domain import in_turn
from agent_testkit.fuzz.findings import Checks, Finding, FuzzFailure, Properties
from agent_testkit.fuzz.inputs import Fields, check_fields
from agent_testkit.fuzz.moves import (
    DONE,
    MOVES,
    Opening,
    Plan,
    basic_plans,
    edge_plans,
    plans,
    shorter_plans,
)
from agent_testkit.fuzz.paste import abbreviated, pasteable
from agent_testkit.fuzz.player import Player, Said, callable_tools
from agent_testkit.fuzz.sandbox import Folders, Sandbox, Setup
from agent_testkit.fuzz.search import NOT_REPEATED, Search, settings_for
from agent_testkit.fuzz.stage import Answer, MakeAgent, Stage
from agent_testkit.fuzz.tools import Errors
from agent_testkit.scripted import Call, Request, ScriptedModel, as_source
from agent_testkit.scripted.waiting import Waiting


def fuzz_agent(
    make_agent: MakeAgent,
    input: Any = "Please do the task.",
    *,
    check: Checks = (),
    setup: Setup | None = None,
    fields: Fields | None = None,
    raises: Errors = (),
    without: Collection[str] = (),
    only: ScriptedModel | None = None,
    max_model_calls: int = 50,
    timeout: float = 20,
    writable: Folders = (),
    hosts: Iterable[str] = (),
    programs: Iterable[str] = (),
    config: RunnableConfig | None = None,
    asynchronous: bool | None = None,
    max_examples: int | None = None,
    seed: int | None = None,
    settings: hypothesis.settings | None = None,
    **options: Any,
) -> None:
    """Run the agent against a model that misbehaves in every way that real ones do.

        def test_survives_any_model(tmp_path):
            fuzz_agent(lambda model: build_agent_graph(model, tmp_path), writable=[tmp_path])

    Each run must end within `max_model_calls`, raise nothing but `raises`, answer each tool call
    once, and pass `check(run)`. `without` leaves moves out, and `only` plays one script. Other
    options, such as `resume` and `context`, go to `trace`.
    """
    __tracebackhide__ = True
    without = {without} if isinstance(without, str) else set(without)
    if unknown := sorted(without - set(MOVES)):
        raise ValueError(f"without names {unknown}, but the moves are {', '.join(MOVES)}.")
    moves = set(MOVES) - without
    check_fields(fields := fields or {})
    sandbox = Sandbox(writable, hosts, programs, timeout, setup)
    player = Player(fields, sandbox.localized)
    stage = Stage(
        make_agent=make_agent,
        input=input,
        sandbox=sandbox,
        player=player,
        checks=Properties(check),
        raises=raises,
        max_model_calls=max_model_calls,
        config=config,
        asynchronous=asynchronous,
        options=options,
    )
    game = _Game(stage)
    search = Search(game.attempt, settings_for(settings, max_examples))
    with sandbox:
        if only is not None:
            only.script.watched = False
            search.try_only(only)
        else:
            # Runs are too slow to shrink for long, so the plans that are small already go first.
            search.go_through([Plan()])
            search.go_through(game.basic_plans(moves))
            search.draw(plans(moves), getattr(make_agent, "__qualname__", "agent"), seed)
            search.go_through(game.basic_plans(moves))
            search.go_through(game.edge_plans(moves), 1)
            search.go_through(game.basic_plans(moves))
            search.reduce(shorter_plans)

    if found := search.found:
        lines = [f"The agent {found.finding}"]
        script = None if only else _source(game.scripts[id(found.finding)][1])
        if script:
            lines += ["", f"The model: {script}"]
        if not search.repeats:
            lines.append(NOT_REPEATED)
        elif script:
            test = pasteable(sys._getframe(1), script, "fuzz_agent(make_agent")
            imports = "from agent_testkit.scripted import ScriptedModel, call, malformed, mistake"
            lines += ["", "To keep this case, paste:", "", imports, "", test]
        raise FuzzFailure("\n".join(lines), found.finding.kind, script) from found.finding.__cause__
    if not game.model_calls:
        raise FuzzFailure(
            "The agent never called the model, so nothing was tested.",
            "model unused",
        )
    if only is None and (unused := sorted(fields.keys() - player.argument_names)):
        raise ValueError(f"fields names {unused}, which none of the agent's tools takes.")


class _Game:
    """Plays plans, and keeps what the model really said in those that failed."""

    def __init__(self, stage: Stage) -> None:
        self._stage = stage
        self.scripts: dict[int, tuple[Finding, list[Said]]] = {}
        self.model_calls = 0
        self._openings: list[Opening] = []
        self._tools_met: set[str] = set()
        self._untried: list[Opening] = []

    def basic_plans(self, moves: Collection[str]) -> Iterator[Plan]:
        """Each move on its own, behind every opening that has turned up since the last time."""
        while self._untried:
            opening = self._untried.pop(0)
            yield from opening.before(basic_plans(moves, opening.tools))

    def edge_plans(self, moves: Collection[str]) -> Iterable[Plan]:
        return in_turn(each.before(edge_plans(moves, each)) for each in self._openings)

    def _note_tools(self, plan: Plan, request: Request) -> None:
        names = {tool.name for tool in callable_tools(request)}
        structured = len(names) == 1 and request.tool_choice != "auto"
        if not names and (shape := request.options.get("response_format")):
            names, structured = {repr(shape)}, True
        if not self._openings or names - self._tools_met:
            self._tools_met |= names
            replies = tuple(map(plan.reply, range(request.number - 1)))
            opening = Opening(replies, len(names), structured)
            self._openings.append(opening)
            self._untried.append(opening)

    def attempt(self, plan: Plan | ScriptedModel) -> None:
        said: list[Said] = []
        waiting = Waiting(())

        def answer(request: Request) -> Any:
            self.model_calls += 1
            player = self._stage.player
            if isinstance(plan, ScriptedModel):
                if fitting := waiting.take(request):
                    return fitting[0].turn
                then = plan.script.then
                return player.closing(request) if then in (None, DONE) else then
            self._note_tools(plan, request)
            said.append(player.say(plan.reply(request.number - 1), request))
            return said[-1]

        def start() -> Answer:
            nonlocal waiting
            waiting = Waiting(plan.script.turns if isinstance(plan, ScriptedModel) else ())
            said.clear()
            return answer

        try:
            self._stage.play(start)
        except Finding as finding:
            self.scripts[id(finding)] = finding, said
            raise


def _source(said: list[Said]) -> str:
    then = said[-1] if len(said) > 10 and said[-1] == said[-2] else DONE
    while said and said[-1] == then:
        said = said[:-1]
    return as_source(map(_abbreviated, said), _abbreviated(then))


def _abbreviated(said: Any) -> Any:
    if isinstance(said, Call):
        return replace(said, args={name: abbreviated(value) for name, value in said.args.items()})
    return list(map(_abbreviated, said)) if isinstance(said, list) else abbreviated(said)
