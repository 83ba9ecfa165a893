"""Answers in which every figure has a receipt."""

from agent_mcp.swarm.answers.asking import ask
from agent_mcp.swarm.answers.text import Answer
from agent_mcp.swarm.answers.writing import strip_unsupported, write_answer

__all__ = ["Answer", "ask", "strip_unsupported", "write_answer"]
