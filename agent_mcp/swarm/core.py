"""The swarm, as the command line, the server and Python programs use it."""

import asyncio
from collections.abc import AsyncGenerator, Mapping, Sequence
from contextlib import AsyncExitStack, suppress
from dataclasses import replace
from pathlib import Path
from typing import Any, Self

from agent_mcp.config import AgentConfig, Settings, load_settings
from agent_mcp.disk import files as kept_files
from agent_mcp.disk.paths import expanded
from agent_mcp.disk.yaml_files import YamlDocument
from agent_mcp.errors import BusyError, InputError
from agent_mcp.models import ChatModel
from agent_mcp.privacy import redaction
from agent_mcp.runs.events import Event, Listener
from agent_mcp.runs.journal import WRITE_FAULTS
from agent_mcp.runs.record import OUT_OF_STEPS, Run
from agent_mcp.runs.report import current_report
from agent_mcp.runs.store import RunStore, SealedRun
from agent_mcp.skills import Skill, load_skills, with_bundled_skills
from agent_mcp.swarm import answers, execution, planner
from agent_mcp.swarm.conclusion import conclude
from agent_mcp.swarm.dispatch import Dispatcher
from agent_mcp.swarm.orders import FileName, OrderBuilder
from agent_mcp.swarm.own_tools import own_tools
from agent_mcp.swarm.readers import make_plan
from agent_mcp.swarm.reporting import Reporter
from agent_mcp.swarm.roster import Roster
from agent_mcp.swarm.session import Interrupted, Order, OutOfSteps, Session, TurnReport
from agent_mcp.toolbox.catalogue import LocalTool, Toolbox
from agent_mcp.toolbox.launcher import Launcher
from agent_mcp.toolbox.spec import ToolSpec
from agent_mcp.workflow.brief import Brief
from agent_mcp.workflow.documents import workflow_of

_RUNS_READ = 20
_EXECUTOR = AgentConfig(name="executor")


class Swarm:
    """Answers requests and runs tools. Open it with `async with`, which connects its servers.

        async with Swarm() as swarm:  # the bundled aircraft tools
            run = await swarm.query("Estimate the weights for 150 passengers")
            print(run.answer)

    `config` is a YAML file or ready settings, and keywords override single settings:

        Swarm("lab.yaml", model="gemma4:e4b")
        Swarm(mcp_urls=["http://127.0.0.1:8000/mcp"])

    Input that is refused before a run begins raises `InputError`. A later failure is in the
    run's `status` and `answer`.

    With `from_network`, every path in a request must lie under `file_roots`. The command line
    passes a `launcher` that has already begun to load the bundled servers.
    """

    def __init__(
        self,
        config: Settings | FileName | None = None,
        *,
        from_network: bool = False,
        launcher: Launcher | None = None,
        **overrides: Any,
    ) -> None:
        if isinstance(config, Settings):
            self.settings = config.overridden(**overrides)
        else:
            self.settings = load_settings(Path(config) if config else None, **overrides)
        self.model: ChatModel | None = None
        self._from_network = from_network
        self._launcher = launcher

    async def __aenter__(self) -> Self:
        redaction.protect_environment()
        skills = load_skills(self.settings.skill_dirs, bundled=False)
        async with AsyncExitStack() as stack:
            self.store = RunStore()
            stack.callback(self.store.close)
            self.roster = Roster(self.settings, self.store, skills)
            stack.push_async_callback(self.roster.aclose)
            self.model = await self.roster.model_for()
            if self.model and self.settings.wants_default_worker:
                self.roster.add_default_worker()
            for agent in self.settings.startup_agents:
                await self.roster.model_for(agent)
            toolbox = Toolbox(self.settings, self._own_tools, self._from_network, self._launcher)
            self.toolbox = await stack.enter_async_context(toolbox)
            self.orders = OrderBuilder(toolbox, self._from_network)
            self.reporter = await stack.enter_async_context(Reporter(toolbox))
            self.runs = Dispatcher(self.store, toolbox, self.roster, self._carry_out, self._save)
            stack.push_async_callback(self.runs.aclose)
            self._resources = stack.pop_all()
        return self

    async def __aexit__(self, *failure: Any) -> None:
        await self._resources.__aexit__(*failure)

    @property
    def model_name(self) -> str:
        """The chat model in use, or "builtin" if there is none."""
        return self.model.identity if self.model else "builtin"

    @property
    def usable_skills(self) -> list[Skill]:
        """The skills that are prose, or whose tools are all here."""
        tools = self.toolbox.tools
        return [skill for skill in self.roster.skills if not skill.spec or skill.name in tools]

    async def query(
        self,
        prompt: str,
        *,
        files: Sequence[FileName] = (),
        thread_id: str | None = None,
        listener: Listener | None = None,
        instructions: str = "",
        **inputs: FileName | None,
    ) -> Run:
        """Plan and run a request in plain words, and return its record.

            run = await swarm.query("Block fuel for 1500 nmi", cpacs_path="D150.xml")
            print(run.status, run.answer)

        `inputs` are files by parameter name, and `files` are any others that the request is about.
        Requests with one `thread_id` follow on from each other. `listener` is called with each
        event. `instructions` are standing rules for the chat model, such as a system message.
        """
        order = self.orders.for_request(prompt, inputs, files, thread_id)
        order.instructions = self.orders.checked_text(instructions, may_be_empty=True)
        return await self.follow(self.runs.submit(order, "query", listener))

    async def stream(self, prompt: str, **options: Any) -> AsyncGenerator[Event, None]:
        """Run a request as `query` does, and yield its events. The last holds the finished run.

        Example:
            async for event in swarm.stream("Export the geometry"):
                print(event.kind, event.text)
        """
        events: asyncio.Queue[Event | None] = asyncio.Queue()
        query = asyncio.create_task(self.query(prompt, listener=events.put_nowait, **options))
        query.add_done_callback(lambda _: events.put_nowait(None))
        try:
            while event := await events.get():
                yield event
            query.result()
        finally:
            if query.cancel():
                await asyncio.wait([query])

    async def call(
        self, name: str, arguments: dict[str, Any], listener: Listener | None = None
    ) -> Run:
        """Run one tool or skill, with no model.

        Example:
            run = await swarm.call("weights_estimate", {"num_passengers": 150})
            print(run.steps[0].result["oew_kg"])
        """
        return await self.follow(
            self.runs.submit(self.orders.for_call(name, arguments), "call", listener)
        )

    async def run_workflow(self, path: FileName, listener: Listener | None = None) -> Run:
        """Run the steps of a workflow file and judge its gates, with no model.

        A failed gate does not fail the run, so check the gates too:

            run = await swarm.run_workflow("study.yaml")
            passed = run.status == "done" and all(gate.passed for gate in run.gates)
        """
        document = await asyncio.to_thread(YamlDocument.read, Path(path))
        order = await self.orders.for_workflow(document, expanded(path).resolve().parent)
        return await self.follow(self.runs.submit(order, "workflow", listener))

    async def replay(self, run_id: str | Run, listener: Listener | None = None) -> Run:
        """Make a recorded run's calls again, on today's files and solvers and with no model.

            again = await swarm.replay(run.run_id)

        Each call that may have effects waits for approval.
        """
        recorded = run_id if isinstance(run_id, Run) else self.store.get(run_id)
        order = self.orders.for_valid_workflow(
            workflow_of(recorded), f"Replay of run {recorded.run_id}"
        )
        order.is_replay = True
        return await self.follow(self.runs.submit(order, "workflow", listener))

    async def brief(
        self, prompt: str = "", *, files: Sequence[FileName] = (), **inputs: FileName | None
    ) -> Brief:
        """Write the workflow for a request, or for the project's targets alone, and run nothing.

        Example:
            brief = await swarm.brief("Check block fuel for 1500 nmi is under 9 t")
            print(brief.workflow or brief.question)
        """
        order = self.orders.for_request(prompt, inputs, files, may_be_empty=True)
        order.request = order.request or (order.targets.conditions if order.targets else "")
        await self._load_model()
        agent = self.roster.with_role("planner")
        tools = self.toolbox.public_tools(agent.tools if agent else ["*"])
        request = planner.plan_request(order, self.orders.caller, tools)
        plan = await make_plan(request, await self.roster.model_for(agent))
        if plan.workflow and plan.plan_again:
            return Brief.asking(
                "A workflow cannot branch on its own results. State the condition as a "
                "requirement, or use `query`."
            )
        if plan.workflow:
            return Brief.of(plan.workflow, plan.reading, plan.sources)
        return Brief.asking(plan.question or plan.reply or "No tool here can do that.")

    async def ask(
        self, question: str, about: FileName | None = None, reference: FileName | None = None
    ) -> answers.Answer:
        """Answer a question from recorded runs, and call no tool.

            answer = await swarm.ask("What is the OEW?", about="D150.xml")
            print(answer.text)

        `about` is the input file whose runs are read: by default, that of the latest run.
        `reference` is a CSV file of values to compare with.
        """
        question = self.orders.checked_text(question)
        subject, digest = self.store.latest_subject()
        if about:
            subject = self.orders.located(about)
            digest = kept_files.digest_of(Path(subject))
        found = await self.store.about(subject, digest, _RUNS_READ)
        runs = [run.model_copy(update={"steps": run.current_steps}) for run in found if run.intact]
        table = Path(self.orders.located(reference)) if reference else None
        await self._load_model()
        answer = await answers.ask(question, runs, self.model, table)
        if damaged := ", ".join(run.run_id for run in found if not run.intact):
            note = f"Left out, because the record is damaged or has been changed: run {damaged}."
            return replace(answer, text=f"{answer.text}\n\n{note}")
        return answer

    async def resume(self, run_id: str, listener: Listener | None = None) -> Run:
        """Go on with a run that was cancelled, interrupted or out of steps.

        Example:
            run = await swarm.resume("last")
        """
        run_id = self.store.resolve(run_id)
        self.runs.resume(run_id, listener)
        return await self.follow(run_id)

    async def decide(
        self,
        shown: Run,
        approved: bool,
        listener: Listener | None = None,
        wait_s: float | None = None,
    ) -> Run:
        """Approve or reject the calls that the run `shown` waits for, and go on with it.

            if run.status == "needs_approval":
                run = await swarm.decide(run, approved=input(f"{run.approvals}? ") == "y")

        The decision is a person's: no tool leads here, so no model can make it.
        If the run has since moved on, nothing is decided, and it is returned as it now stands.
        With `wait_s`, the run is waited for no longer than that, and outlives the wait.
        """
        if not shown.approvals:
            raise InputError(f"Run {shown.run_id} is {shown.status} and waits for no approval.")
        run = self.store.get(shown.run_id)
        if run.approvals != shown.approvals:
            return await self.runs.wait(run.run_id, wait_s, listener)
        for call in run.approvals:
            self.store.journal(run.run_id).record_approval(call.step, approved)
        if wait_s is None:
            return await self.resume(run.run_id, listener)
        self.runs.resume(run.run_id)
        return await self.runs.wait(run.run_id, wait_s, listener)

    async def follow(self, run_id: str) -> Run:
        """Wait for the run to stop. Cancelling the wait cancels the run."""
        try:
            run = await self.runs.wait(run_id)
            await self.reporter.written(run.run_id)
            return run
        except asyncio.CancelledError:
            with suppress(BusyError):
                await asyncio.shield(self.runs.cancel(run_id))
            raise

    async def finish_reports(self) -> None:
        """Wait for the reports' pictures, which are drawn after their answers are given."""
        await self.reporter.finish()

    async def finished_report(self, run: Run) -> Path:
        """Return the path of the run's HTML report, once all its pictures are drawn.

        Example:
            webbrowser.open((await swarm.finished_report(run)).as_uri())
        """
        self.reporter.draw_what_is_owed(run)
        await self.reporter.completed(run.run_id)
        return await asyncio.to_thread(current_report, run)

    def has_accepted(self, run_id: str) -> bool:
        """Whether an unfinished run came over the network to a server of this configuration."""
        order = Order.model_validate_json(self.store.order_of(run_id))
        source = self.settings.source
        return order.from_network and self.store.get(run_id).config_path == (source and str(source))

    def resume_interrupted(self) -> None:
        """Resume, in the background, the runs that this server left unfinished when it ended."""
        self.runs.resume_when_possible(filter(self.has_accepted, self.store.orphans()))

    def _own_tools(self, upstream: Mapping[str, ToolSpec]) -> list[LocalTool]:
        # Every bundled skill calls tools that take an aircraft, here or on another machine.
        if any("cpacs_path" in tool.parameters for tool in upstream.values()):
            self.roster.skills = with_bundled_skills(self.roster.skills)
        return own_tools(self.roster.skills, self.model, upstream)

    async def _carry_out(self, session: Session) -> Run:
        await self.toolbox.prepare(lambda text: session.announce("notice", text))
        if workflow := session.order.workflow:
            steps = await execution.run_workflow(session, _EXECUTOR, workflow)
            report = TurnReport(agent=_EXECUTOR.name, task=session.order.request)
            session.ledger.reports.append(
                execution.failure_report(report, [step for step in steps if step.error])
            )
        else:
            # Here, since LangGraph takes a second to import and a workflow does without it.
            from agent_mcp.swarm import graph

            session.model_remark = await self._load_model()
            session.run.model = self.model_name
            try:
                with suppress(Interrupted):
                    await graph.run_agents(session)
            except OutOfSteps as stop:
                _report_out_of_steps(session, str(stop))
        return await conclude(session)

    async def _load_model(self) -> str:
        remark = await self.roster.load_model()
        self.model = await self.roster.model_for()
        return remark

    def _save(self, sealed: SealedRun) -> Run:
        saved = self.store.save_sealed(sealed)
        if redaction.MASK in str([saved.request, saved.workflows, saved.transcript]):
            with suppress(*WRITE_FAULTS):  # the run is stored, whatever becomes of this
                self.store.forget_deleted()
        self.reporter.write(saved)
        return saved


def _report_out_of_steps(session: Session, reason: str) -> None:
    """For the answer alone: the saved state stays at the start of the turn."""
    agent = session.ledger.agent or "Supervisor"
    session.transcribe(f"[{agent}] {reason}")
    session.ledger.reports.append(
        TurnReport(
            agent=agent,
            task=session.ledger.task,
            outcome="stopped",
            reason=reason,
            error_kind=OUT_OF_STEPS,
        )
    )
