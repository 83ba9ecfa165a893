"""Answers in which every figure has a receipt."""

from agent_mcp.swarm.answers.text import Answer
from agent_mcp.swarm.answers.writing import write_answer

__all__ = ["Answer", "write_answer"]
