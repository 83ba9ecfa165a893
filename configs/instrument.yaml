# A lab's own instrument server, with no aircraft tools.
agent:
  name: instrument-agent
  transport: streamable-http
  http_host: 127.0.0.1
  http_port: 8002
  model: "gemma4:e4b"
  model_provider: ollama
  max_steps: 100
  mcp_urls: ["http://127.0.0.1:8000/mcp"]
  require_approval: ["move_*", "set_*"]
  tool_hints:
    "list_*": {pure: true}
    "get_*": {pure: true}
  startup_agents:
    - name: observer
      description: Reports which devices there are and what state they are in.
      system_prompt: You read the state of a microscope, and change nothing.
      tools: ["list_*", "get_*"]
    - name: operator
      description: Moves the stage, changes settings and acquires images.
      system_prompt: You operate a microscope. Make only the changes that you are asked for.
      tools: ["*"]
