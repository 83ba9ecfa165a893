"""Answers built by code from a run's record, in which every figure has a receipt.

Start at `writing` for a run's answer, and at `asking` for a question about past runs. An
explanation is chosen by `commentary` from a `fact_sheet`, whose facts come from `findings` for
tools that declare their results, and from `readings` and `meanings` for those that do not.
"""

from agent_mcp.swarm.answers.asking import ask
from agent_mcp.swarm.answers.commentary import transcribed
from agent_mcp.swarm.answers.text import Answer
from agent_mcp.swarm.answers.writing import looks_back, write_answer, written_assumptions

__all__ = ["Answer", "ask", "looks_back", "transcribed", "write_answer", "written_assumptions"]
