# One engineer's machine. The six bundled servers start by themselves when a request needs them.
agent:
  name: agent-mcp
  model: auto # Gemma 4 if the local Ollama has it, else the built-in planner
  max_steps: 100
